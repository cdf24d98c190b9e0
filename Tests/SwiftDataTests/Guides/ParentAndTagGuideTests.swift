import Foundation
import SwiftData
import Testing

/// Models shaped like those of a how-to on one-to-many and many-to-many relationships.
@Suite struct ParentAndTagGuideTests {
  @Model final class Band {
    var name: String
    var formed: Date
    @Relationship(deleteRule: .cascade, inverse: \Album.band)
    var albums: [Album] = []

    init(name: String, formed: Date = .now) {
      self.name = name
      self.formed = formed
    }
  }

  @Model final class Album {
    var year: Int
    var band: Band?
    @Relationship(inverse: \Genre.albums)
    var genres: [Genre] = []

    init(year: Int) { self.year = year }
  }

  @Model final class Genre {
    var albums: [Album] = []
    init() {}
  }

  @MainActor @Test func appendingInsertsAndDeletingCascadesUpToTheTags() throws {
    let container = try ModelContainer(
      for: Band.self, Album.self, configurations: ModelConfiguration(isStoredInMemoryOnly: true))
    let (context, band, genre) = (container.mainContext, Band(name: "Quartet"), Genre())
    context.insert(band)
    context.insert(genre)
    for year in [1999, 1990, 2005] { band.albums.append(Album(year: year)) }
    band.albums[0].genres.append(genre)
    #expect(genre.albums.map(\.year) == [1999])

    let name = band.name
    let byBand = #Predicate<Album> { $0.band?.name == name }
    #expect(try context.count(Album.self, byBand) == 3)
    context.delete(band.albums.sorted { $0.year < $1.year }[0])
    try context.save()
    #expect(band.albums.map(\.year) == [1999, 2005])
    #expect(try ModelContext(container).count(Album.self, byBand) == 2)

    context.delete(band)
    try context.save()
    #expect(try context.count(Album.self) == 0 && context.all(Genre.self) == [genre] && genre.albums == [])
  }
}
