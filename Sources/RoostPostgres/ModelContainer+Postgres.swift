#if Postgres
  import SwiftData

  extension ModelContainer {
    /// Opens a store on PostgreSQL for each configuration, and creates or migrates it if need be.
    ///
    /// - Parameter migrationProgress: Hears how a long migration is getting on.
    /// - Throws: `SwiftDataError.loadIssueModelContainer`, a configuration's error, or what a migration stage threw.
    @_disfavoredOverload public convenience init(
      for givenSchema: Schema, migrationPlan: (any SchemaMigrationPlan.Type)? = nil,
      configurations: [PostgresConfiguration],
      migrationProgress: ((MigrationProgress) -> Void)? = nil
    ) throws {
      precondition(!configurations.isEmpty, "A container on PostgreSQL needs a configuration.")
      try self.init(givenSchema, plan: migrationPlan, sources: configurations, progress: migrationProgress)
    }

    /// Opens a store on PostgreSQL for each configuration.
    public convenience init(
      for givenSchema: Schema, migrationPlan: (any SchemaMigrationPlan.Type)? = nil,
      configurations first: PostgresConfiguration, _ others: PostgresConfiguration...
    ) throws {
      try self.init(givenSchema, plan: migrationPlan, sources: [first] + others)
    }

    /// Opens stores on PostgreSQL for the given models and all that their relationships reach.
    public convenience init(
      for forTypes: any PersistentModel.Type..., migrationPlan: (any SchemaMigrationPlan.Type)? = nil,
      configurations first: PostgresConfiguration, _ others: PostgresConfiguration...
    ) throws {
      try self.init(forTypes, plan: migrationPlan, sources: [first] + others)
    }

    /// Says what opening a container would do to each of its stores on PostgreSQL, and changes nothing.
    @_disfavoredOverload public static func previewMigration(
      for schema: Schema, migrationPlan: (any SchemaMigrationPlan.Type)? = nil, configurations: [PostgresConfiguration]
    ) throws -> [MigrationPreview] {
      precondition(!configurations.isEmpty, "A container on PostgreSQL needs a configuration.")
      return try previewMigration(schema, plan: migrationPlan, sources: configurations)
    }
  }
#endif
