import Combine
import SwiftUI
import Testing

@MainActor @Suite struct PublisherTests {
  final class Search: ObservableObject {
    @Published var text = ""
    @Published var length = 0
    var plain = 0
  }

  @Test func aPublishedPropertyTellsOfEachValueBeforeItTakesIt() {
    let search = Search()
    var (events, bag) = ([String](), Set<AnyCancellable>())
    search.objectWillChange.sink { events.append("will change from \(search.text)") }.store(in: &bag)
    search.$text.sink { events.append("\($0) over \(search.text)") }.store(in: &bag)
    search.text = "a"
    bag = []
    search.text = "b"
    #expect(events == [" over ", "will change from ", "a over "])
  }

  @Test func assigningToAPropertyKeepsNoObjectAlive() {
    weak var released: Search?
    do {
      let search = Search()
      search.$text.map(\.count).assign(to: &search.$length)
      search.text = "four"
      #expect(search.length == 4)
      released = search
    }
    #expect(released == nil)
  }

  @Test func operatorsKeepTheirStateForEachSubscriber() {
    let (numbers, letter) = (PassthroughSubject<Int?, Never>(), CurrentValueSubject<String, Never>("a"))
    let pairs = numbers.removeDuplicates().dropFirst().filter { $0 != 9 }.combineLatest(letter).map {
      "\($0 ?? 0)\($1)"
    }
    var seen: [[String]] = [[], []]
    let subscriptions = seen.indices.map { index in pairs.sink { seen[index].append($0) } }
    for number in [1, 2, 2, nil, 9] { numbers.send(number) }
    letter.value = "b"
    withExtendedLifetime(subscriptions) { #expect(seen == Array(repeating: ["2a", "0a", "0b"], count: 2)) }
  }

  @Test func aSubjectThatHasEndedPublishesNoMore() {
    let subject = CurrentValueSubject<Int, CancellationError>(1)
    var events: [String] = []
    func subscribe() -> AnyCancellable {
      subject.sink(receiveCompletion: { _ in events.append("end") }, receiveValue: { events.append("\($0)") })
    }
    let early = subscribe()
    subject.send(completion: .failure(CancellationError()))
    subject.send(2)
    withExtendedLifetime((early, subscribe())) { #expect(events == ["1", "end", "end"] && subject.value == 1) }
  }

  @Test func debouncingGivesOnlyTheLastOfARush() async throws {
    let search = Search()
    var seen: [String] = []
    let subscription = search.$text.debounce(for: .milliseconds(10), scheduler: RunLoop.main).sink { seen.append($0) }
    for text in ["k", "ka", "kale"] { search.text = text }
    try await HeadlessHost(EmptyView()).wait { !seen.isEmpty }
    withExtendedLifetime(subscription) { #expect(seen == ["kale"]) }
  }

  @Test func aViewIsRedrawnWhenItsObjectSaysSo() {
    struct Plain: View {
      @ObservedObject var search: Search
      var body: some View { Text("\(search.plain)") }
    }
    let search = Search()
    let host = HeadlessHost(Plain(search: search))
    search.objectWillChange.send()
    search.plain = 1
    #expect(host.texts == ["1"])
    (search.plain, search.text) = (2, "other")
    #expect(host.texts == ["2"])
  }

  @Test func aViewReceivesTicksAndNotificationsWhileItLasts() async throws {
    struct Clock: View {
      let name: Notification.Name
      let timer = Timer.publish(every: 0.005, on: .main, in: .common).autoconnect()
      @State private var ticks = 0
      @State private var posts = 0

      var body: some View {
        Text("\(ticks) \(posts)")
          .onReceive(timer) { _ in
            ticks = min(ticks + 1, 3)
            if ticks == 3 { timer.upstream.connect().cancel() }
          }
          .onReceive(NotificationCenter.default.publisher(for: name)) { _ in posts += 1 }
      }
    }
    let name = Notification.Name(UUID().uuidString)
    let host = HeadlessHost(Clock(name: name))
    try await host.wait { host.texts == ["3 0"] }
    NotificationCenter.default.post(name: name, object: nil)
    #expect(host.texts == ["3 1"])
  }

  @Test func aPublisherThatABodyMakesAnewDoesNotKeepItBusy() throws {
    struct Digits: View {
      @State private var text = ""
      var body: some View { TextField("Digits", text: $text).onReceive(Just(text)) { text = $0.filter(\.isNumber) } }
    }
    let host = HeadlessHost(Digits())
    try host.type("a1b2", into: "Digits")
    #expect(try host.value(of: "Digits") == "12")
  }
}
