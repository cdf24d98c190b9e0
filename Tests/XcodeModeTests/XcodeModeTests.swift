import Foundation
import Testing

// This target has the settings that the manual gives for an Xcode project, and this file imports only Foundation.

@Observable private final class Counter {
  var count = 0
}

private final class Store: ObservableObject {
  @Published var name = String(localized: "Untitled")
}

@Suite struct XcodeModeTests {
  @Test func whatApplesFoundationBringsIsThere() async {
    let (counter, store) = (Counter(), Store())
    let subscription = store.objectWillChange.sink { counter.count += 1 }
    #expect(store.name == "Untitled")
    await confirmation { changed in
      withObservationTracking({ _ = counter.count }, onChange: { changed() })
      store.name = "Emma"
    }
    subscription.cancel()
  }
}
