import RoostAppleFiles
import RoostStore

/// Makes a store with a program's models of a file that Apple's SwiftData wrote.
struct StoreConverter {
  /// A schema that the file may have been written with.
  private struct Candidate {
    let conversion: AppleImport
    let differences: AppleImport.Differences
    /// Whether the file names it as its version.
    let isNamed: Bool
  }

  let migrator: StoreMigrator

  /// Converts the file to the version that it is at, and migrates that to the program's.
  func convert(_ file: AppleFile, into database: Database) throws {
    try conversion(of: file).run(into: database)
    try migrator.migrateDraft(database)
  }

  /// By shape, and then by identifier, as for any store. That comes second because a program which names no version
  /// writes 1.0.0 whatever its models are.
  private func conversion(of file: AppleFile) throws -> AppleImport {
    let build: Build = migrator.build
    let (target, planner): (Migration.Target, MigrationPlanner?) = (build.target, build.planner)
    let versions: [MigrationPlanner.Version] = planner?.versions.filter { (try? $0.graph.validate()) != nil } ?? []
    var schemas: [(graph: ModelGraph, target: Migration.Target)] = versions.map { ($0.graph, $0.target) }
    if schemas.isEmpty || target.catalog.hasDeparted { schemas.append((migrator.graph, target)) }
    let candidates: [Candidate] = try schemas.map { graph, target in
      let conversion = try AppleImport(
        file, as: target, without: migrator.foreign, codingPaths: graph.codingPaths)
      return Candidate(
        conversion: conversion, differences: conversion.differences,
        isNamed: target.catalog.version == (file.version ?? "1.0.0") && !target.catalog.hasDeparted)
    }
    guard planner?.versions.isEmpty == false else { return candidates[0].conversion }
    let alike: Candidate? = candidates.filter(\.differences.inStructure.isEmpty).min {
      ($0.differences.inDetail, $0.isNamed ? 0 : 1) < ($1.differences.inDetail, $1.isNamed ? 0 : 1)
    }
    if let found = alike ?? candidates.last(where: \.isNamed) { return found.conversion }
    throw SwiftDataError.unknownDataStoreSchema.because(
      "Apple's store at \(file.path), at version \(file.version ?? "1.0.0"), matches no version of the migration plan. "
        + "Beside the last:\n" + (candidates.last?.differences.inStructure ?? []).map { "- \($0)\n" }.joined(),
      remedy: "Add a VersionedSchema with the store's models to the plan, and a stage that leads on from it."
    ).reported(as: .loadIssueModelContainer)
  }
}

extension ModelGraph {
  /// The members of a struct attribute whose `CodingKeys` rename them: their coding paths, by their properties' names.
  fileprivate func codingPaths(entity: String, attribute: String) -> [[String]: [String]] {
    guard let property = types.first(where: { $0.name == entity })?.attributes.last(where: { $0.name == attribute }),
      property.columns[0].role == .remainder
    else { return [:] }
    let shape = CodedShape(of: property.wrappedType)
    var paths: [[String]: [String]] = [:]
    for (leaf, fields) in zip(shape.leaves, shape.fields) where !fields.isEmpty && fields.map(\.name) != leaf.path {
      paths[fields.map(\.name)] = leaf.path
    }
    return paths
  }
}
