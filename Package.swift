// swift-tools-version: 6.2
import CompilerPluginSupport
import Foundation
import PackageDescription

let withPostgres: TargetDependencyCondition? = .when(traits: ["Postgres"])
let withGTK: TargetDependencyCondition? = .when(traits: ["GTK"])
let withSync: TargetDependencyCondition? = .when(traits: ["Sync"])
let withSyncServer: TargetDependencyCondition? = .when(traits: ["SyncServer"])
let withEitherSync: TargetDependencyCondition? = .when(traits: ["Sync", "SyncServer"])
/// What lies round SwiftData in an app. Each is a product of its own, so that a program has only those that it asks for.
let companions: [String: [Target.Dependency]] = [
  "os": [], "OSLog": ["os"], "Combine": ["RoostPublishers"], "UIKit": ["RoostKit", "_Testing_UIKit"],
  "PhotosUI": ["RoostViews"],
  "UniformTypeIdentifiers": ["RoostKit"], "UserNotifications": [], "LocalAuthentication": [],
  "StoreKit": ["RoostViews"], "WidgetKit": [],
  "RoostPrelude": ["RoostPublishers", "SwiftData"], "RoostXCTest": [],
]

let package: Package = Package(
  name: "Roost",
  products: [
    .library(name: "SwiftData", targets: ["SwiftData"]),
    .library(name: "SwiftUI", targets: ["SwiftUI"]),
    .library(name: "RoostPostgres", targets: ["RoostPostgres"]),
    .library(name: "RoostSync", targets: ["RoostSync"]),
    .library(name: "RoostSyncServer", targets: ["RoostSyncServer"]),
    .executable(name: "roost", targets: ["roost"]),
    .plugin(name: "AssetSymbols", targets: ["AssetSymbols"]),
    .plugin(name: "ImplicitImports", targets: ["ImplicitImports"]),
  ],
  traits: [
    .trait(name: "Postgres", description: "Stores on PostgreSQL. Needs libpq."),
    .trait(name: "Sync", description: "Syncs a store with a server. Needs libcurl and libsodium."),
    .trait(name: "SyncServer", description: "Serves devices that sync. Needs libmicrohttpd and libsodium."),
    .trait(name: "GTK", description: "Shows SwiftUI views in windows. Needs GTK 4."),
    .trait(
      name: "SwiftSyntaxPackage",
      description: "Builds the macros on the swift-syntax package, for a program that has other macro packages."),
  ],
  targets: [
    .systemLibrary(name: "CSQLite", providers: [.apt(["libsqlite3-dev"]), .yum(["sqlite-devel"])]),
    .systemLibrary(name: "CRoostRuntime"),
    .target(name: "RoostStore", dependencies: ["CRoostRuntime"]),
    .target(name: "RoostSQLite", dependencies: ["CSQLite", "RoostStore"]),
    // The toolchain's own requirements bring zlib's headers.
    .systemLibrary(name: "CRoostZlib", providers: [.apt(["zlib1g-dev"]), .yum(["zlib-devel"])]),
    .target(name: "RoostAppleFiles", dependencies: ["CRoostZlib", "CSQLite", "RoostSQLite", "RoostStore"]),
    // The macros are a library apart from their plug-in because a test that depends on a plug-in makes SwiftPM
    // build every tested module a second time, for the host.
    .target(name: "RoostMacroExpansion", path: "Sources/RoostMacros/Expansion"),
    .macro(name: "RoostMacros", dependencies: ["RoostMacroExpansion"], path: "Sources/RoostMacros/Plugin"),
    .target(
      name: "SwiftData", dependencies: ["CRoostRuntime", "RoostAppleFiles", "RoostMacros", "RoostSQLite", "RoostStore"]),
    .systemLibrary(name: "CPostgres", pkgConfig: "libpq", providers: [.apt(["libpq-dev"]), .yum(["libpq-devel"])]),
    .target(
      name: "RoostPostgresDriver", dependencies: ["RoostStore", .target(name: "CPostgres", condition: withPostgres)]),
    .target(name: "RoostPostgres", dependencies: ["RoostPostgresDriver", "RoostStore", "SwiftData"]),
    .systemLibrary(name: "CSodium", providers: [.apt(["libsodium-dev"]), .yum(["libsodium-devel"])]),
    .systemLibrary(name: "CCurl", providers: [.apt(["libcurl4-openssl-dev"]), .yum(["libcurl-devel"])]),
    .systemLibrary(name: "CMicroHTTPD", providers: [.apt(["libmicrohttpd-dev"]), .yum(["libmicrohttpd-devel"])]),
    .target(
      name: "RoostSyncEngine", dependencies: ["RoostStore", .target(name: "CSodium", condition: withEitherSync)]),
    .target(name: "RoostSyncClient", dependencies: ["RoostSyncEngine", .target(name: "CCurl", condition: withSync)]),
    .target(name: "RoostSync", dependencies: ["RoostSyncClient", "SwiftData"]),
    .target(
      name: "RoostSyncServer",
      dependencies: [
        "RoostSyncEngine", "SwiftData", .target(name: "CMicroHTTPD", condition: withSyncServer),
        .target(name: "RoostPostgres", condition: withPostgres),
      ]),
    .systemLibrary(name: "CGTK", pkgConfig: "gtk4", providers: [.apt(["libgtk-4-dev"]), .yum(["gtk4-devel"])]),
    .target(name: "RoostPublishers"),
    .target(name: "RoostKit", dependencies: [.target(name: "CGTK", condition: withGTK)]),
    .target(name: "_Testing_UIKit"),
    .target(name: "RoostViews", dependencies: ["RoostKit", "RoostPublishers"]),
    .executableTarget(name: "RoostAssetTool"),
    .plugin(name: "AssetSymbols", capability: .buildTool(), dependencies: ["RoostAssetTool"]),
    .plugin(name: "ImplicitImports", capability: .buildTool()),
    .target(name: "RoostGTK", dependencies: ["RoostViews", .target(name: "CGTK", condition: withGTK)]),
    .target(
      name: "SwiftUI",
      dependencies: ["RoostMacros", "RoostViews", "SwiftData", .target(name: "RoostGTK", condition: withGTK)]),
    .target(
      name: "RoostCommand",
      dependencies: ["RoostAppleFiles", "RoostPostgresDriver", "RoostSQLite", "RoostStore", "RoostSyncClient"]),
    .executableTarget(name: "roost", dependencies: ["RoostCommand"]),
    .testTarget(name: "RoostMacrosTests", dependencies: ["RoostMacroExpansion"]),
    .testTarget(name: "RoostStoreTests", dependencies: ["RoostStore"]),
    .testTarget(name: "RoostSQLiteTests", dependencies: ["RoostSQLite"]),
    .testTarget(
      name: "SwiftDataTests",
      dependencies: ["RoostCommand", "SwiftData", .target(name: "RoostPostgres", condition: withPostgres)],
      exclude: ["Frozen/Stores"]),
    .testTarget(
      name: "SyncTests",
      dependencies: [
        "RoostCommand", "RoostSync", "RoostSyncServer", .target(name: "RoostPostgres", condition: withPostgres),
      ]),
    .testTarget(
      name: "ManualTests",
      dependencies: [
        "RoostSync", "RoostSyncServer", "SwiftData", "SwiftUI", .target(name: "RoostPostgres", condition: withPostgres),
      ]),
    // Its findings name lines, also in a build without debug information.
    .testTarget(
      name: "PortabilityTests", dependencies: ["SwiftData"],
      swiftSettings: [.unsafeFlags(["-Xfrontend", "-gline-tables-only"])]),
    .testTarget(name: "AppleStoreTests", dependencies: ["SwiftData"]),
    .testTarget(name: "PublicAPITests", dependencies: ["SwiftData", "SwiftUI"]),
    .testTarget(name: "SwiftUITests", dependencies: ["SwiftUI"]),
    .testTarget(
      name: "CompanionTests",
      dependencies: ["SwiftUI"] + companions.keys.sorted().map { .target(name: $0) }),
    .testTarget(name: "RoostCommandTests", dependencies: ["RoostCommand", "RoostPostgres", "SwiftData", "roost"]),
    .testTarget(
      name: "XcodeModeTests", dependencies: ["RoostPrelude", "RoostXCTest", "SwiftUI"],
      resources: [.copy("Assets.xcassets")], swiftSettings: [.swiftLanguageMode(.v5)],
      plugins: ["AssetSymbols", "ImplicitImports"]),
    // These two link to the tests of class forms, to build the macros' output in the other modes that apps use.
    .testTarget(name: "Swift5ModeTests", dependencies: ["SwiftData"], swiftSettings: [.swiftLanguageMode(.v5)]),
    .testTarget(
      name: "MainActorModeTests", dependencies: ["SwiftData"], swiftSettings: [.defaultIsolation(MainActor.self)]),
  ]
)

for (name, dependencies) in companions.sorted(by: { $0.key < $1.key }) {
  package.targets.append(.target(name: name, dependencies: dependencies))
  package.products.append(.library(name: name, targets: [name]))
}

// The toolchain's own swift-syntax saves every user a download and minutes of building. But SwiftPM keeps the modules
// of all macro packages in one folder, where another package's swift-syntax would hide it. The trait then takes that one.
let toolchainFolder: String? = toolchainSwiftSyntaxFolder()
let withSyntaxPackage: TargetDependencyCondition? = toolchainFolder == nil ? nil : .when(traits: ["SwiftSyntaxPackage"])
package.dependencies.append(.package(url: "https://github.com/swiftlang/swift-syntax.git", "602.0.0"..<"700.0.0"))
for target in package.targets where target.name.hasPrefix("RoostMacro") {
  let modules: [String] =
    target.isTest
    ? ["SwiftIDEUtils", "SwiftIfConfig", "SwiftParser", "SwiftSyntaxMacroExpansion"]
    : ["SwiftCompilerPlugin", "SwiftIfConfig", "SwiftSyntaxMacros"]
  target.dependencies += modules.map { .product(name: $0, package: "swift-syntax", condition: withSyntaxPackage) }
  guard let folder = toolchainFolder else { continue }
  target.swiftSettings = [.unsafeFlags(["-I", folder])]
  target.linkerSettings = [.unsafeFlags(["-L", folder, "-Xlinker", "-rpath", "-Xlinker", folder])]
}

/// The folder of the running toolchain's swift-syntax, found from where its `PackageDescription` library lies.
func toolchainSwiftSyntaxFolder() -> String? {
  // Glibc's module hides `dladdr` and its `Dl_info`, which is four pointers, the first being the library's path.
  typealias Lookup = @convention(c) (UnsafeRawPointer, UnsafeMutablePointer<UnsafePointer<CChar>?>) -> CInt
  guard let symbol = dlsym(dlopen(nil, RTLD_NOW), "dladdr") else { return nil }
  let lookup: Lookup = unsafeBitCast(symbol, to: Lookup.self)
  var info: [UnsafePointer<CChar>?] = [nil, nil, nil, nil]
  guard lookup(unsafeBitCast(Package.self, to: UnsafeRawPointer.self), &info) != 0, let path = info[0] else {
    return nil
  }
  let library: URL = URL(fileURLWithPath: String(cString: path)).resolvingSymlinksInPath()
  let folder: String = library.deletingLastPathComponent().appendingPathComponent("../../host").standardized.path
  return FileManager.default.fileExists(atPath: folder + "/libSwiftSyntaxMacros.so") ? folder : nil
}
