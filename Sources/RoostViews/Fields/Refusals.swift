import Foundation

/// The fields of a window, or of one dialog, that show text which they could not take.
///
/// While there is one, the value behind it is not what the user sees. A button such as Save would store that other value,
/// so buttons lead to the field instead.
@MainActor final class Refusals {
  private var fields: [(id: UUID, pointOut: () -> Void)] = []

  /// Returns whether there was a field to point out.
  func pointOutFirst() -> Bool {
    fields.first?.pointOut() != nil
  }

  fileprivate func add(_ id: UUID, pointOut: @escaping () -> Void) {
    fields.append((id, pointOut))
  }

  fileprivate func remove(_ id: UUID) {
    fields.removeAll { $0.id == id }
  }
}

/// Counts as a refusal for as long as it is in sight.
struct Refusal: View {
  let pointOut: () -> Void

  @State var id: UUID = UUID()
  @Environment(\.refusals) var refusals: Refusals?

  var body: some View {
    EmptyView()
      .onAppear { [id, refusals] in refusals?.add(id, pointOut: pointOut) }
      .onDisappear { [id, refusals] in refusals?.remove(id) }
  }
}

extension EnvironmentValues {
  /// Nil where the buttons are for leaving.
  var refusals: Refusals? {
    get { self[own: Refusals?.self] }
    set { self[own: Refusals?.self] = newValue }
  }
}
