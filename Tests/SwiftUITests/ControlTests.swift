import SwiftUI
import Testing

@MainActor @Suite struct ControlTests {
  let log = Log()

  @Test func aDisabledControlTakesNoInput() throws {
    let host = show { VStack { Button("Save") { log.add("save") }.disabled(false) }.disabled(true) }
    #expect(try !host.isEnabled("Save"))
    let failure = #expect(throws: HeadlessHost.Failure.self) { try host.tap("Save") }
    #expect(failure?.description == #"“Save” is disabled. In sight: ["Save"]."#)
    #expect(log.take() == [])
  }

  @Test func aTextShowsAResource() {
    let title: LocalizedStringResource = "\(2) owls"
    #expect(show { Text(title).modifier(EmptyModifier()) }.texts == ["2 owls"])
  }

  @Test func aFormattedFieldKeepsWhatIsTypedUntilItIsSubmitted() throws {
    let amount = Box(1.5)
    let host = show { TextField("Amount", value: amount.binding, format: .number.locale(Locale(identifier: "en_US"))) }
    try host.type("2.50", into: "Amount")
    #expect(amount.value == 2.5)
    try host.type("two", into: "Amount")
    #expect(try host.value(of: "Amount") == "two")
    try host.submit("Amount")
    #expect(try host.value(of: "Amount") == "2.5")
  }

  @Test func aPickerChoosesAmongOptionalTags() throws {
    let choice = Box<Int?>(2)
    let host = show {
      Picker("Size", selection: choice.binding) {
        Text("None").tag(nil as Int?)
        Divider()
        ForEach(1..<3) { Text("size \($0)").tag($0) }
      }
    }
    #expect(try host.value(of: "Size") == "size 2")
    try host.choose("None", in: "Size")
    #expect(choice.value == nil)
    #expect(try host.value(of: "Size") == "None")
  }

  @Test func valuesStayWithinTheirRanges() throws {
    let start = Date(timeIntervalSinceReferenceDate: 0)
    let (count, date, level) = (Box(1), Box(start), Box(0.0))
    let host = show {
      Stepper("Count", value: count.binding, in: 0...6, step: 2)
      DatePicker("Date", selection: date.binding, in: start...)
      Slider(value: level.binding, in: 0...10, step: 2) { Text("Level") }
    }
    try host.step("Count", by: 5)
    try host.set("Date", to: .distantPast)
    try host.set("Level", to: 3.2)
    #expect(count.value == 6)
    #expect(date.value == start)
    #expect(level.value == 4)
  }

  @Test func aStepperStopsAtTheEndOfItsType() throws {
    let (small, large) = (Box<UInt>(3), Box<UInt8>(250))
    let host = show {
      Stepper("Small", value: small.binding, in: 0...4, step: 5)
      Stepper("Large", value: large.binding, step: 10)
    }
    try host.step("Small", by: -1)
    try host.step("Large")
    #expect(small.value == 0 && large.value == 255)
    try host.step("Small")
    #expect(small.value == 4)
  }

  @Test func refusedTextGoesWhenTheValueChangesInAnotherWay() throws {
    let count = Box(5)
    let host = show {
      TextField("N", value: count.binding, format: .number)
      Stepper("Count", value: count.binding)
    }
    try host.type("x", into: "N")
    try host.step("Count")
    try host.step("Count", by: -1)
    #expect(try host.value(of: "N") == "5")
  }

  @Test func theBindingOfARemovedElementLeavesTheNextOneAlone() throws {
    struct Item: Identifiable, Equatable {
      let id: Int
      var name: String
    }
    let items = Box([Item(id: 1, name: "one"), Item(id: 2, name: "two")])
    var first: Binding<Item>?
    let host = show { ForEach(items.binding) { item in Button(item.wrappedValue.name) { first = item } } }
    try host.tap("one")
    items.value.removeFirst()
    first?.wrappedValue.name += "!"
    #expect(items.value == [Item(id: 2, name: "two")] && first?.wrappedValue.id == 1)
  }

  @Test func focusStateFollowsAndMovesTheFocus() throws {
    struct Login: View {
      @FocusState private var field: Int?

      var body: some View {
        TextField("User", text: .constant("")).focused($field, equals: 1).onSubmit { field = 2 }
        SecureField("Password", text: .constant("abc")).focused($field, equals: 2)
        Text("in \(field ?? 0)")
      }
    }
    let host = HeadlessHost(Login())
    try host.type("x", into: "User")
    #expect(host.texts == ["•••", "in 1"])
    try host.submit("User")
    #expect(host.texts == ["•••", "in 2"])
  }

  @Test func appStorageRedrawsEveryReader() throws {
    enum Order: String { case name, date }
    struct Setting: View {
      @AppStorage var order: Order

      var body: some View { Button(order.rawValue) { order = .date } }
    }
    let key = UUID().uuidString
    defer { AppStorage<String?>(key).wrappedValue = nil }
    let host = show { ForEach(0..<2) { _ in Setting(order: AppStorage(wrappedValue: .name, key)) } }
    try host.tap("name")
    #expect(host.texts == ["date", "date"])
    #expect(UserDefaults.standard.string(forKey: key) == "date")
  }

  @Test func menusAndEditModeWork() throws {
    struct Mode: View {
      @Environment(\.editMode) private var mode

      var body: some View { Text(mode?.wrappedValue.isEditing == true ? "editing" : "reading") }
    }
    let host = show {
      NavigationStack {
        Mode().toolbar {
          EditButton()
          Menu("More") { Menu("Export") { Button("As Text") { log.add("export") } } }
        }
      }
    }
    try host.tap("Edit")
    try host.tap("As Text")
    #expect(host.texts == ["editing", "Done", "More"])
    #expect(log.take() == ["export"])
  }

  @Test func literalsFormatTheirValues() {
    let host = show {
      Text("\(2.345, specifier: "%.1f") and \(0.5, format: .percent)")
      Text("^[\(1) entry](inflect: true), ^[\(2) entry](inflect: true), ^[\(0) box](inflect: true)")
      Text("2 ** 3 [x]")
    }
    #expect(host.texts == ["2.3 and 50%", "1 entry, 2 entries, 0 boxes", "2 ** 3 [x]"])
  }

  @Test func literalsTakeApplesDecimalsAndIrregularPlurals() {
    let host = show {
      Text("\(1.5)")
      Text("^[\(2) Person](inflect: true), ^[\(2) top shelf](inflect: true), ^[\(2) bus](inflect: true)")
      Text("^[\(2) people](inflect: true), ^[\(2) human](inflect: true)")
    }
    #expect(host.texts == ["1.500000", "2 People, 2 top shelves, 2 buses", "2 people, 2 humans"])
  }

  @Test func slidersAndBarsShowTheirValueLabels() throws {
    let level = Box(1.0)
    let host = show {
      Slider(value: level.binding, in: 0...4) {
        Text("Level")
      } minimumValueLabel: {
        Text("Low")
      } maximumValueLabel: {
        Text("High")
      }
      ProgressView(value: level.value, total: 4) {
        Text("Filling")
      } currentValueLabel: {
        Text("\(Int(level.value)) of 4")
      }
    }
    try host.set("Level", to: 3)
    #expect(host.texts == ["Low", "3", "High", "Filling", "3 of 4"])
  }

  @Test func anOptionWithoutATitleGoesByItsSymbol() throws {
    let isGrid = Box(false)
    let host = show {
      Picker("Layout", selection: isGrid.binding) {
        Image(systemName: "list.bullet").tag(false)
        Image(systemName: "square.grid.2x2").tag(true)
      }
    }
    try host.choose("square.grid.2x2")
    #expect(isGrid.value)
  }

  @Test func aViewWithoutHitTestingIsSeenAndNotPressed() throws {
    let takesClicks = Box(false)
    let host = show { Counter(name: "Count").allowsHitTesting(takesClicks.value) }
    #expect(host.texts == ["Count 0"])
    #expect(throws: HeadlessHost.Failure.self) { try host.tap("Count 0") }
    takesClicks.value = true
    try host.tap("Count 0")
    #expect(host.texts == ["Count 1"])
  }

  @Test func sceneStorageIsKeptApartFromAppStorage() {
    let key = UUID().uuidString
    let scene = SceneStorage<Int?>(key)
    defer { scene.wrappedValue = nil }
    scene.projectedValue.wrappedValue = 3
    #expect(SceneStorage(wrappedValue: 0, key).wrappedValue == 3)
    #expect(AppStorage(wrappedValue: 0, key).wrappedValue == 0)
  }

  @Test func aToggleTakesAStyleOfTheAppsOwn() throws {
    struct Worded: ToggleStyle {
      func makeBody(configuration: Configuration) -> some View {
        configuration.label
        Button(configuration.isOn ? "yes" : "no") { configuration.isOn.toggle() }
      }
    }
    let flag = Box(false)
    let host = show { Toggle("Flag", isOn: flag.binding).toggleStyle(Worded()) }
    try host.tap("no")
    #expect(host.texts == ["Flag", "yes"])
  }

  @Test func aLinkGoesToTheEnvironmentsAction() throws {
    let action = OpenURLAction { [log] in
      log.add($0.absoluteString)
      return .handled
    }
    try show { Link("Notes", destination: URL(filePath: "/notes.txt")).environment(\.openURL, action) }.tap("Notes")
    #expect(log.take() == ["file:///notes.txt"])
  }

  @Test func aDisclosureGroupShowsItsRows() throws {
    let host = show { List { DisclosureGroup("More") { Text("inside") } } }
    #expect(host.rows == ["More"])
    try host.tap("More")
    #expect(host.rows == ["More", "inside"])
  }
}
