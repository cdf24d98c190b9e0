/// Gives an actor a context of its own, for work away from the main actor.
///
/// ```swift
/// @ModelActor actor Importer {
///   func add(_ name: String) throws {
///     modelContext.insert(Trip(name: name))
///     try modelContext.save()
///   }
/// }
///
/// try await Importer(modelContainer: container).add("Lisbon")
/// ```
@attached(member, names: named(modelExecutor), named(modelContainer), named(init(modelContainer:)))
@attached(extension, conformances: ModelActor)
public macro ModelActor() = #externalMacro(module: "RoostMacros", type: "ModelActorMacro")
