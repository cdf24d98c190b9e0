// swift-tools-version: 6.2
import PackageDescription

let traits: [String] = ["GTK", "Postgres", "Sync", "SyncServer"]

let package: Package = Package(
  name: "Benchmarks",
  products: [
    .executable(name: "bench", targets: ["Runner"]),
    .executable(name: "bench-floor", targets: ["FloorSide"]),
    .executable(name: "bench-roost", targets: ["RoostSide"]),
    .executable(name: "bench-roost-fifty", targets: ["FiftyModels"]),
    .executable(name: "bench-postgres", targets: ["ServerSide"]),
    .executable(name: "bench-sync", targets: ["SyncSide"]),
    .executable(name: "bench-list", targets: ["ListSide"]),
  ],
  traits: Set(traits.map { .trait(name: $0) }),
  dependencies: [
    .package(name: "Roost", path: "..", traits: Set(traits.map { .trait(name: $0, condition: .when(traits: [$0])) }))
  ],
  targets: [
    .systemLibrary(name: "SystemSQLite", providers: [.apt(["libsqlite3-dev"]), .yum(["sqlite-devel"])]),
    .target(name: "Workloads"),
    .executableTarget(name: "FloorSide", dependencies: ["SystemSQLite", "Workloads"]),
    .executableTarget(name: "RoostSide", dependencies: ["Workloads", .product(name: "SwiftData", package: "Roost")]),
    // Apart, so that its models add nothing to the build time and the memory of the other workloads.
    .executableTarget(name: "FiftyModels", dependencies: ["Workloads", .product(name: "SwiftData", package: "Roost")]),
    .systemLibrary(
      name: "SystemPostgres", pkgConfig: "libpq", providers: [.apt(["libpq-dev"]), .yum(["libpq-devel"])]),
    .executableTarget(
      name: "ServerSide",
      dependencies: ["Workloads", .target(name: "SystemPostgres", condition: .when(traits: ["Postgres"]))]
        + ["SwiftData", "RoostPostgres"].map { .product(name: $0, package: "Roost") }),
    .executableTarget(
      name: "ListSide",
      dependencies: [
        "Workloads", .product(name: "SwiftData", package: "Roost"),
        .product(name: "SwiftUI", package: "Roost", condition: .when(traits: ["GTK"])),
      ]),
    .executableTarget(
      name: "SyncSide",
      dependencies: ["SwiftData", "RoostSync", "RoostSyncServer"].map { .product(name: $0, package: "Roost") }),
    .executableTarget(name: "Runner", dependencies: ["Workloads"]),
  ]
)
