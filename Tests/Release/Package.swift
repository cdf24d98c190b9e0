// swift-tools-version: 6.2
import PackageDescription

// Optimisation changes what key paths and type metadata are made of, so the tests that depend on them run in a release
// build too. SwiftPM builds all of a package's tests or none, hence this package, whose sources are links to those.
let traits: [String] = ["Postgres", "Sync", "SyncServer"]
let package: Package = Package(
  name: "ReleaseTests",
  traits: Set(traits.map { .trait(name: $0) }),
  dependencies: [
    .package(name: "Roost", path: "../..", traits: Set(traits.map { .trait(name: $0, condition: .when(traits: [$0])) }))
  ],
  targets: [
    .testTarget(
      name: "ReleaseTests",
      dependencies: ["SwiftData", "RoostPostgres", "RoostSync"].map { .product(name: $0, package: "Roost") })
  ]
)
