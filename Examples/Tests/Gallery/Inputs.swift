import SwiftUI

/// Each kind of input in each kind of container, one after another. Typing 12 into one leads to the next.
struct Inputs: View {
  enum Kind: CaseIterable {
    case field, secure, growing, editor, number
  }

  enum Place: CaseIterable {
    case stack, scrollView, form, listInForm, selectableRow, linkRow, header, sheet, formInSheet, alert, toolbar, tab
    case tappable, labeledContent, datePickerLabel, toggleLabel, pickerLabel, stepperLabel, buttonLabel, disclosureLabel
  }

  private static let cases = Place.allCases.flatMap { place in Kind.allCases.map { (place: place, kind: $0) } }

  @State private var number = 0

  var body: some View {
    if let (place, kind) = Self.cases.dropFirst(number).first {
      Placed(place: place) {
        Input(kind: kind) { number += 1 }.frame(width: 200).border(Color.marker(number), width: 2)
      }
      .id(number).navigationTitle("\(number) \(String(describing: kind)) in \(String(describing: place))")
    } else {
      Text("Done").navigationTitle("Done")
    }
  }
}

private struct Input: View {
  let kind: Inputs.Kind
  let done: () -> Void

  @State private var text = ""
  @State private var value: Int?

  var body: some View {
    Group {
      switch kind {
      case .field: TextField("Text", text: $text)
      case .secure: SecureField("Text", text: $text)
      case .growing: TextField("Text", text: $text, axis: .vertical)
      case .editor: TextEditor(text: $text).frame(height: 70)
      case .number: TextField("Number", value: $value, format: .number)
      }
    }
    .onChange(of: text == "1 2" || value == 12, done)
  }
}

private struct Placed<Input: View>: View {
  let place: Inputs.Place
  @ViewBuilder let input: Input

  @State private var selection: Int?
  @State private var wasPressed = false

  /// Takes the focus that a dialog gives its first field, so that only a click can bring it to the input.
  private var decoy: some View { TextField("Decoy", text: .constant("")) }

  var body: some View {
    NavigationStack {
      if !wasPressed { content }
    }
  }

  @ViewBuilder private var content: some View {
    switch place {
    case .stack: VStack { input }
    case .scrollView: ScrollView { input }
    case .form: Form { input }
    case .listInForm: Form { List(0..<1) { _ in input } }
    case .selectableRow: List(0..<1, id: \.self, selection: $selection) { _ in input }
    case .linkRow: List { NavigationLink(destination: Text("Page")) { input } }
    case .header: List { Section(content: { Text("Row") }, header: { input }) }
    case .sheet:
      Text("Behind").sheet(isPresented: .constant(true)) {
        VStack {
          decoy
          input
        }
      }
    case .formInSheet:
      Text("Behind").sheet(isPresented: .constant(true)) {
        Form {
          decoy
          input
        }
      }
    case .alert:
      Text("Behind").alert("Alert", isPresented: .constant(true)) {
        decoy
        input
      }
    case .toolbar: Text("Below").toolbar { ToolbarItem(placement: .bottomBar) { input } }
    case .tab: TabView { input.tabItem { Text("Tab") } }
    case .tappable: Form { input }.onTapGesture { wasPressed = true }
    case .labeledContent: Form { LabeledContent(content: { Text("Value") }, label: { input }) }
    case .datePickerLabel: Form { DatePicker(selection: .constant(.now), displayedComponents: .date) { input } }
    case .toggleLabel: Form { Toggle(isOn: $wasPressed) { input } }
    case .pickerLabel: Form { Picker(selection: $selection, content: { Text("One").tag(1) }, label: { input }) }
    case .stepperLabel: Form { Stepper(value: .constant(1)) { input } }
    case .buttonLabel: Form { Button(action: { wasPressed = true }, label: { input }) }
    case .disclosureLabel:
      Form { DisclosureGroup(isExpanded: $wasPressed, content: { Text("More") }, label: { input }) }
    }
  }
}
