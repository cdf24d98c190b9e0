/// Makes a class a model, whose stored properties are saved and observed.
///
/// ```swift
/// @Model final class Trip {
///   var name: String
///   var stops: [Stop] = []
///   init(name: String) { self.name = name }
/// }
/// ```
///
/// A property whose type is a model, or an array of models, is a relationship. Any other must be `Codable`, or be
/// marked ``Transient()``. The class needs a designated initialiser, unless it inherits those of another model.
@attached(member, conformances: _ModelHierarchy, names: named(_$state), named(_$declarations), named(init(_blank:)))
@attached(memberAttribute)
@attached(extension, conformances: PersistentModel, _ModelHierarchy, Observable, Identifiable)
public macro Model() = #externalMacro(module: "RoostMacros", type: "ModelMacro")

/// Makes a class a model that takes over the saved models of a class with another name. An addition to Apple's API.
///
/// ```swift
/// @Model(originalName: "Trip") final class Journey { … }
/// ```
///
/// - Parameter originalName: The class's name in an earlier schema.
@attached(member, conformances: _ModelHierarchy, names: named(_$state), named(_$declarations), named(init(_blank:)))
@attached(memberAttribute)
@attached(extension, conformances: PersistentModel, _ModelHierarchy, Observable, Identifiable)
public macro Model(originalName: String) = #externalMacro(module: "RoostMacros", type: "ModelMacro")

/// Sets how a model saves one of its values.
///
/// ```swift
/// @Attribute(.unique, originalName: "title") var name: String
/// ```
///
/// - Parameters:
///   - options: How the value is constrained or stored.
///   - originalName: The property's name in an earlier schema, whose values a migration keeps.
///   - hashModifier: Kept in the ``Schema``. It has no effect on a store or its migration.
@attached(peer)
public macro Attribute(
  _ options: Schema.Attribute.Option..., originalName: String? = nil, hashModifier: String? = nil
) =
  #externalMacro(module: "RoostMacros", type: "AttributeMacro")

/// Sets how a model is linked to others.
///
/// ```swift
/// @Relationship(deleteRule: .cascade, inverse: \Stop.trip) var stops: [Stop] = []
/// ```
///
/// - Parameters:
///   - options: How the relationship is constrained.
///   - deleteRule: What deleting this model does to the linked ones.
///   - minimumModelCount: The fewest linked models that a save accepts.
///   - maximumModelCount: The most linked models that a save accepts, or 0 for any number.
///   - originalName: The property's name in an earlier schema, whose links a migration keeps.
///   - inverse: The property that points back. Give it on one side only.
///   - hashModifier: Kept in the ``Schema``. It has no effect on a store or its migration.
@attached(peer)
public macro Relationship(
  _ options: Schema.Relationship.Option..., deleteRule: Schema.Relationship.DeleteRule = .nullify,
  minimumModelCount: Int? = 0, maximumModelCount: Int? = 0, originalName: String? = nil, inverse: AnyKeyPath? = nil,
  hashModifier: String? = nil
) = #externalMacro(module: "RoostMacros", type: "AttributeMacro")

/// Leaves a property of a model unsaved and unobserved.
///
/// The value lasts as long as its instance. The property needs a default value, or an optional type, for the
/// instances that are loaded from a store.
@attached(peer)
public macro Transient() = #externalMacro(module: "RoostMacros", type: "TransientMacro")

/// Declares, in the body of a model, sets of properties whose combined values no two saved models may share.
///
/// ```swift
/// #Unique<Person>([\.email], [\.givenName, \.familyName])
/// ```
///
/// Saving a new model that clashes with a saved one updates the saved one.
@freestanding(declaration)
public macro Unique<T: PersistentModel>(_ constraints: [PartialKeyPath<T>]...) =
  #externalMacro(module: "RoostMacros", type: "ConstraintMacro")

/// Declares, in the body of a model, an index for each list of properties, to speed up filtering and sorting by them.
///
/// ```swift
/// #Index<Trip>([\.name], [\.start, \.end])
/// ```
@freestanding(declaration)
public macro Index<T: PersistentModel>(_ indices: [PartialKeyPath<T>]...) =
  #externalMacro(module: "RoostMacros", type: "ConstraintMacro")

/// Declares, in the body of a model, indexes of the given kinds.
///
/// ```swift
/// #Index<Trip>(.binary([\.name]))
/// ```
@freestanding(declaration)
public macro Index<T: PersistentModel>(_ indices: Schema.Index<T>.Types<T>...) =
  #externalMacro(module: "RoostMacros", type: "ConstraintMacro")

/// Declares, in the body of a model, the strings that ``ModelContext/search(_:for:)`` looks in. An addition to Apple's API.
///
/// ```swift
/// #SearchIndex<Book>([\.title, \.summary], weights: [3, 1])
/// ```
///
/// A weight says how much a match in that string counts. Subclasses use the index too, unless they declare their own.
@freestanding(declaration)
public macro SearchIndex<T: PersistentModel>(_ keyPaths: [PartialKeyPath<T>], weights: [Double]? = nil) =
  #externalMacro(module: "RoostMacros", type: "ConstraintMacro")
