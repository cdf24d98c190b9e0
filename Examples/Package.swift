// swift-tools-version: 6.2
import PackageDescription

let data: Target.Dependency = .product(name: "SwiftData", package: "Roost")
let views: Target.Dependency = .product(name: "SwiftUI", package: "Roost")
let sync: Target.Dependency = .product(name: "RoostSync", package: "Roost", condition: .when(traits: ["Sync"]))
let apps: [String] = ["Animals", "Jobs", "Library", "Trips"]
let traits: [String] = ["GTK", "Postgres", "Sync", "SyncServer"]

let package: Package = Package(
  name: "Examples",
  products: (["Bookshelf", "LibraryServer"] + apps).map { .executable(name: $0.lowercased(), targets: [$0]) },
  // Each is handed on to Roost, so that `--traits GTK` works here as it does there.
  traits: Set(traits.map { .trait(name: $0) }),
  dependencies: [
    .package(name: "Roost", path: "..", traits: Set(traits.map { .trait(name: $0, condition: .when(traits: [$0])) }))
  ],
  targets: apps.map { .executableTarget(name: $0, dependencies: [data, views] + ($0 == "Library" ? [sync] : [])) } + [
    // Its models are a link to the app's.
    .executableTarget(
      name: "LibraryServer", dependencies: [data, .product(name: "RoostSyncServer", package: "Roost")]),
    .executableTarget(name: "Bookshelf", dependencies: [data]),
    .target(name: "JSONStore", dependencies: [data]),
    .testTarget(name: "JSONStoreTests", dependencies: ["JSONStore"]),
    .executableTarget(
      name: "Gallery", dependencies: [views], path: "Tests/Gallery", resources: [.copy("Assets.xcassets")],
      plugins: [.plugin(name: "AssetSymbols", package: "Roost")]),
    .testTarget(name: "AppTests", dependencies: apps.map { .target(name: $0) }),
  ]
)
