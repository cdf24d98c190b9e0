// What a file that imports only Foundation can use on Apple's systems. A scoped import brings the module's extensions too.
@_exported import FoundationNetworking
@_exported import Observation

@_exported import protocol RoostPublishers.ObservableObject
@_exported import struct RoostPublishers.Published
@_exported import struct SwiftData.LocalizedStringResource
@_exported import class SwiftData.UndoManager
@_exported import class SwiftData.ValueTransformer
