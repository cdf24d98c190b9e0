import Foundation
import SwiftData
import SwiftUI

struct TripList: View {
  private let searchText: String
  @Binding private var selection: Trip?
  @Environment(\.modelContext) private var context: ModelContext
  @Query private var trips: [Trip]

  init(kind: TripKind, searchText: String, selection: Binding<Trip?>) {
    self.searchText = searchText
    _selection = selection
    let search = SearchQuery(searchText, completesLastWord: true)
    _trips = Query(
      FetchDescriptor(predicate: kind.predicate, sortBy: [SortDescriptor(\.startDate)]),
      searching: search.isEmpty ? nil : search)
  }

  var body: some View {
    List(selection: $selection) {
      ForEach(trips) { TripRow(trip: $0).tag($0) }
        .onDelete(perform: delete)
    }
    .overlay {
      if trips.isEmpty && searchText.isEmpty {
        ContentUnavailableView {
          Label("No Trips", systemImage: "map")
        } actions: {
          Button("Add Samples") { Samples.insert(into: context) }
        }
      } else if trips.isEmpty {
        ContentUnavailableView.search(text: searchText)
      }
    }
  }

  private func delete(at offsets: IndexSet) {
    for trip in offsets.map({ trips[$0] }) {
      if trip == selection { selection = nil }
      context.delete(trip)
    }
  }
}

struct TripRow: View {
  let trip: Trip

  var body: some View {
    HStack(spacing: 10) {
      Image(systemName: trip is BusinessTrip ? "briefcase.fill" : "sun.max.fill")
        .foregroundStyle(.white)
        .padding(8)
        .background(trip is BusinessTrip ? Color.indigo : Color.orange, in: RoundedRectangle(cornerRadius: 8))
        .accessibilityLabel(trip is BusinessTrip ? "Business" : "Personal")
      VStack(alignment: .leading, spacing: 2) {
        Text(trip.name.isEmpty ? "New Trip" : trip.name)
        Text(trip.destination).font(.caption).foregroundStyle(.secondary)
      }
      .lineLimit(1)
      Spacer()
      Text(trip.startDate, format: .dateTime.day().month()).font(.caption).foregroundStyle(.secondary)
    }
  }
}
