/// The models of one version of a schema.
public protocol VersionedSchema: SendableMetatype {
  /// The version's models. Those that their relationships reach need not be listed.
  static var models: [any PersistentModel.Type] { get }
  /// Tells the version from others of the same shape.
  static var versionIdentifier: Schema.Version { get }
}

/// The versions that a schema has had, and the stages that lead from one to another.
///
/// All stages that a store needs run in one transaction, so a throw or a crash leaves it at its old version.
public protocol SchemaMigrationPlan: SendableMetatype {
  /// The versions. Their identifiers order them, and then this list.
  static var schemas: [any VersionedSchema.Type] { get }
  /// The stages, which may lead up or down. Neighbouring versions without one migrate upward as by a lightweight one.
  static var stages: [MigrationStage] { get }
}

/// A step from one version of a schema to another. What the new version no longer declares is dropped, after a backup.
public enum MigrationStage: Sendable {
  /// A step that needs no code.
  case lightweight(fromVersion: any VersionedSchema.Type, toVersion: any VersionedSchema.Type)
  /// A step with code before and after. `willMigrate` sees the old models and `didMigrate` the new ones, and what they
  /// change is saved for them. Required values and unique keys are checked after `didMigrate`.
  @preconcurrency case custom(
    fromVersion: any VersionedSchema.Type, toVersion: any VersionedSchema.Type,
    willMigrate: (@Sendable (_ context: ModelContext) throws -> Void)?,
    didMigrate: (@Sendable (_ context: ModelContext) throws -> Void)?)

  var hasHooks: Bool {
    if case .custom(_, _, let willMigrate, let didMigrate) = self {
      willMigrate != nil || didMigrate != nil
    } else {
      false
    }
  }

  var versions: (from: any VersionedSchema.Type, to: any VersionedSchema.Type) {
    switch self {
    case .lightweight(let from, let to), .custom(let from, let to, _, _): (from, to)
    }
  }
}

/// How far a migration has come. An addition to Apple's API.
public struct MigrationProgress: Hashable, Sendable {
  /// The version that the current stage leads to.
  public let version: Schema.Version
  /// The current stage, counted from one.
  public let stage: Int
  /// The number of stages that the store needs.
  public let stageCount: Int
  /// The property whose rows are being rewritten, such as "Trip.name"; nil at the start of a stage.
  public let property: String?
  /// The rows of that property that are done.
  public let completedRows: Int
  /// The rows of that property that need rewriting.
  public let totalRows: Int
}
