import SwiftData
import SwiftUI
import Testing

/// Things that apps do which were made for a phone.
@MainActor @Suite struct RealAppTests {
  struct Browser: View {
    struct Matches: View {
      @Query private var memos: [Memo]

      init(_ text: String) {
        _memos = Query(filter: #Predicate<Memo> { text.isEmpty || $0.title.contains(text) })
      }

      var body: some View {
        if memos.isEmpty {
          Text("No results")
        } else {
          List(memos) { memo in
            NavigationLink(memo.title) {
              TextField("Title", text: Bindable(memo).title)
              Button("Discard") { memo.modelContext?.delete(memo) }
            }
          }
        }
      }
    }

    @State private var text = ""

    var body: some View {
      NavigationSplitView {
        Matches(text).searchable(text: $text)
      } detail: {
        Text("None")
      }
    }
  }

  @Test(arguments: [[], ["kales"]]) func anEditorOutlastsItsRowButNotItsModel(others: [String]) throws {
    let host = HeadlessHost(Browser().modelContainer(try makeContainer((["kale"] + others).map { Memo($0) })))
    try host.search("kale")
    try host.tap("kale")
    for typed in ["kal", "kalx"] { try host.type(typed, into: "Title") }
    #expect(try host.value(of: "Title") == "kalx" && host.rows == others)
    try host.tap("Discard")
    #expect(host.texts.last == "None")
  }

  @Test func aPageOfPlainValuesOutlastsItsRowOnlyDuringASearch() throws {
    let text = Box("a")
    let host = show {
      NavigationSplitView {
        List(["a", "b"].filter { $0 == text.value }, id: \.self) { name in NavigationLink(name) { Text("page " + name) }
        }
        .searchable(text: text.binding)
      } detail: {
        Text("None")
      }
    }
    try host.tap("a")
    try host.search("b")
    #expect(host.texts.last == "page a")
  }

  @Test func aNarrowWindowShowsOneColumnAndKeepsItsState() throws {
    let selection = Box<String?>(nil)
    let host = show {
      NavigationSplitView {
        List(["shelf"], id: \.self, selection: selection.binding) { Text($0) }
      } content: {
        List { NavigationLink("book") { Counter(name: "read") } }
      } detail: {
        Text("None")
      }
    }
    host.resize(width: 400, height: 600)
    #expect(host.texts == ["shelf"])
    try host.tap("shelf")
    try host.tap("book")
    try host.tap("read 0")
    #expect(host.texts == ["read 1"])
    host.resize(width: 900, height: 600)
    #expect(host.texts == ["shelf", "book", "read 1"])
    host.resize(width: 400, height: 600)
    try host.goBack()
    #expect(host.texts == ["book"])
    try host.goBack()
    try host.tap("shelf")
    #expect(host.texts == ["book"])
    selection.value = nil
    #expect(host.texts == ["shelf"])
  }

  @Test func aNarrowWindowKeepsWhatWasGivenToTheWholeSplitViewOffTheDetail() throws {
    let host = show {
      NavigationSplitView {
        List { NavigationLink("book") { Text("page") } }
      } detail: {
        Text("None")
      }
      .toolbar { Button("Add") {} }
    }
    host.resize(width: 400, height: 600)
    try host.tap("Add")
    try host.tap("book")
    #expect(host.texts == ["page"])
  }

  @Test func aShapeTurnsAndStretchesAboutItsAnchor() {
    let frame = CGRect(x: 0, y: 0, width: 40, height: 20)
    #expect(
      Rectangle().scale(x: 2, anchor: .trailing).path(in: frame).boundingRect
        == CGRect(x: -40, y: 0, width: 80, height: 20))
    let turned = Rectangle().rotation(.degrees(90), anchor: .topLeading).path(in: frame).boundingRect
    #expect([turned.minX, turned.minY, turned.width, turned.height].map { $0.rounded() } == [-20, 0, 20, 40])
  }

  @Test func ofDialogsThatShareAFlagTheOneOfTheRowThatWasUsedOpens() throws {
    let (isAsking, log) = (Box(false), Log())
    let host = show {
      List(["north", "south", "east"], id: \.self) { bed in
        Button(bed) { isAsking.value = true }
          .confirmationDialog("Uproot \(bed)?", isPresented: isAsking.binding) { Button("Uproot") { log.add(bed) } }
      }
    }
    for bed in ["south", "east", "north"] {
      try host.tap(bed)
      try host.tap("Uproot")
      #expect(log.take() == [bed] && !host.isPresenting)
    }
  }

  @Test func aLinkInADialogOpensItsPage() throws {
    let isAsking = Box(true)
    let host = show {
      NavigationStack {
        Text("bed").confirmationDialog("Bed", isPresented: isAsking.binding) {
          NavigationLink("Replant") { Text("seeds") }
        }
      }
    }
    try host.tap("Replant")
    #expect(host.texts == ["seeds"] && !isAsking.value)
  }

  @Test func aListInAFormGivesItRowsThatCanBeDeleted() throws {
    let names = Box(["a", "b"])
    let host = show {
      Form {
        Section {
          List { ForEach(names.value, id: \.self) { Text($0) }.onDelete { names.value.remove(atOffsets: $0) } }
        }
      }
    }
    try host.delete("a")
    #expect(host.rows == ["b"])
  }

  @Test func noLabelsContentIsDropped() throws {
    let text = Box("")
    let host = show {
      Toggle(isOn: .constant(true)) { TextField("Seed", text: text.binding) }
      Text("\(Image(systemName: "star")) 4") + Text(" of 5")
      Button(action: {}, label: { Text(Image(systemName: "bell")) })
    }
    try host.type("kale", into: "Seed")
    try host.tap("bell")
    #expect(host.texts == ["kale", "On", " 4 of 5"])
  }

  @Test(arguments: [
    ("heart", SymbolVariants.fill, "heart.fill"), ("heart.fill", .circle, "heart.circle.fill"),
    ("bell", .slash.fill, "bell.slash.fill"), ("circle", .circle.fill, "circle.fill"),
    ("star.fill", .none, "star.fill"),
  ])
  func aVariantChangesASymbol(name: String, variant: SymbolVariants, shown: String) throws {
    #expect(
      try HeadlessHost(Button(action: {}, label: { Image(systemName: name) }).symbolVariant(variant)).isEnabled(shown))
  }

  @Test func aReaderScrollsToARowThatHasJustBeenAdded() throws {
    let count = Box(500)
    let host = show(visibleRows: 3) {
      ScrollViewReader { proxy in
        Button("Add") {
          count.value += 1
          proxy.scrollTo(count.value - 1)
        }
        List(0..<count.value, id: \.self) { Text("\($0)") }
      }
    }
    try host.tap("Add")
    #expect(host.rows == ["498", "499", "500"])
  }

  @Test func gesturesRunTheirActions() throws {
    struct Card: View {
      let log: Log
      @GestureState private var distance = CGSize.zero

      var body: some View {
        Text("held").onLongPressGesture { log.add("held") }
        Text("dragged").gesture(
          DragGesture().onEnded { log.add("\($0.translation.width) from \(distance.width)") }.updating($distance) {
            value, state, _ in
            state = value.translation
          })
        Text("at \(Int(distance.width))")
        Button("both") { log.add("button") }.simultaneousGesture(TapGesture().onEnded { log.add("tap") })
      }
    }
    let log = Log()
    let host = HeadlessHost(Card(log: log))
    try host.longPress("held")
    try host.drag("dragged", by: CGSize(width: 30, height: 0))
    try host.tap("both")
    #expect(log.take() == ["held", "30.0 from 30.0", "button", "tap"] && host.texts.contains("at 0"))
  }

  @Test func preferencesAreCombinedOnTheirWayUp() {
    struct Total: PreferenceKey {
      static let defaultValue = 0
      static func reduce(value: inout Int, nextValue: () -> Int) { value += nextValue() }
    }
    let (numbers, total) = (Box([1, 2]), Box(-1))
    let host = show {
      VStack { ForEach(numbers.value, id: \.self) { Color.clear.preference(key: Total.self, value: $0) } }
        .onPreferenceChange(Total.self) { total.value = $0 }
      Text("\(total.value)")
    }
    #expect(host.texts == ["3"])
    numbers.value = []
    #expect(host.texts == ["0"])
  }

  @Test func thePreferredSchemeReachesTheWholeWindow() {
    struct Reader: View {
      @Environment(\.colorScheme) private var scheme
      var body: some View { Text(String(describing: scheme)) }
    }
    let preferred = Box<ColorScheme?>(.dark)
    let host = show {
      Reader()
      EmptyView().preferredColorScheme(preferred.value)
    }
    #expect(host.texts == ["dark"])
    preferred.value = nil
    #expect(host.texts == ["light"])
  }

  @Test func olderAndNewerFormsOfBarsWork() throws {
    enum Pane { case beds, seeds }
    let (pane, title, search) = (Box(Pane.beds), Box("Beds"), Box(""))
    let host = show {
      TabView(selection: pane.binding) {
        Tab("Beds", systemImage: "leaf", value: .beds) {
          Text("beds").navigationTitle(title.binding).navigationBarItems(
            trailing: Button("Seeds page") { pane.value = .seeds })
        }
        Tab("Seeds", systemImage: "drop", value: .seeds) {
          Text("seeds").searchable(text: search.binding).searchSuggestions { Text("Kale?").searchCompletion("kale") }
        }
      }
    }
    try host.type("Plots", into: "Title")
    #expect(host.titles == ["Plots"])
    try host.tap("Seeds page")
    try host.tap("Kale?")
    #expect(search.value == "kale")
  }

  @Test func aChosenColourIsStoredAsItsComponents() throws {
    let color = Box(Color.red)
    try show { ColorPicker("Ink", selection: color.binding) }.set("Ink", to: Color(red: 1, green: 0.5, blue: 0))
    let resolved = color.value.resolve(in: EnvironmentValues())
    #expect(
      try JSONDecoder().decode(Color.Resolved.self, from: JSONEncoder().encode(resolved))
        == Color.Resolved(red: 1, green: 0.5, blue: 0))
    #expect(abs(resolved.linearGreen - 0.214) < 0.001 && color.value.description == "#FF8000FF")
  }

  @Test func aTrimmedPathKeepsThatPartOfItsLength() {
    let corner = Path { $0.addLines([.zero, CGPoint(x: 10, y: 0), CGPoint(x: 10, y: 30)]) }
    #expect(
      corner.trimmedPath(from: 0.125, to: 0.5)
        == Path { $0.addLines([CGPoint(x: 5, y: 0), CGPoint(x: 10, y: 0), CGPoint(x: 10, y: 10)]) })
  }

  @Test func aTimerTicks() async throws {
    let host = HeadlessHost(Text(Date.now, style: .timer))
    let first = host.texts
    try await host.wait { host.texts != first }
  }
}
