import Foundation

/// Builds a value by answering its `init(from:)` with made-up scalars, and notes what it was asked for.
///
/// A type that refuses is tried again with other scalars, another enum case and another array length.
final class TypeProbe {
  enum Style {
    /// Optionals are nil and text is empty.
    case minimal
    /// Optionals are present wherever they can be.
    case full
    /// As `full`, for a member of a collection: its own collections stay empty, which ends recursion through them.
    case element
  }

  /// No value of a type could be made.
  struct DeadEnd: Error {}

  private struct Site: Hashable {
    var type: ObjectIdentifier
    var path: [String]
  }

  /// Enough to reach the length of a `SIMD16`.
  private static let attemptLimit: Int = 17
  /// Ends a generic type that recurses with ever new arguments.
  private static let depthLimit: Int = 32
  /// Ends the search through many types that all hold each other.
  private static let callLimit: Int = 5000

  let style: Style
  /// Whether initialisers run under a ``Caution``.
  let isCautious: Bool
  /// Whether one has been stopped.
  private(set) var hasHeldBack: Bool = false
  var findings: ProbeFindings = ProbeFindings()
  private var varied: (path: [String], variant: Int) = ([], 0)
  private var underWay: [Site] = []
  private var successfulAttempts: [Site: Int] = [:]
  private var calls: Int = 0

  init(_ style: Style, isCautious: Bool = true) {
    self.style = style
    self.isCautious = isCautious
  }

  /// From now on, what lies at or below `path` takes other values.
  func vary(_ path: [String], variant: Int) {
    varied = (path, variant & 7)
    calls = 0
  }

  func variant(at path: [String]) -> Int {
    path.starts(with: varied.path) ? varied.variant : 0
  }

  /// Makes the value at `path`, for the `attempt` that its owner is on.
  func make<T>(_ type: T.Type, at path: [String] = [], attempt: Int = 0) throws -> T {
    if let leafType = type as? any CodedLeaf.Type {
      findings.requests.append((path, leafType.leafType))
      let scalar: CodedValue = scalar(leafType.leafType, variant: variant(at: path), attempt: attempt)
      guard let leaf = leafType.init(coded: scalar), let value = leaf as? T else { throw DeadEnd() }
      return value
    }
    if let containerType = type as? any ProbedContainer.Type {
      guard let value = containerType.sample(from: self, at: path, attempt: attempt) as? T else { throw DeadEnd() }
      return value
    }
    // Its initialiser traps on a scheme that is not valid.
    if type == URLComponents.self, let components = URLComponents() as? T {
      findings.markOpaque(path)
      return components
    }
    let site = Site(type: ObjectIdentifier(type), path: path)
    let isExhausted: Bool = underWay.count >= Self.depthLimit || calls >= Self.callLimit
    if let cycle = isExhausted ? underWay.first : underWay.first(where: { $0.type == site.type }) {
      findings.markOpaque(cycle.path)
      throw DeadEnd()
    }
    underWay.append(site)
    defer { underWay.removeLast() }
    return try composite(type, at: site)
  }

  private func composite<T>(_ type: T.Type, at site: Site) throws -> T {
    let plainCases: [T] = EnumCases.plain(of: type)
    guard plainCases.isEmpty else {
      findings.requests.append((site.path, CodedShape(of: type).leaves[0].type))
      return plainCases[variant(at: site.path) % plainCases.count]
    }
    let start: Int = findings.requests.count
    let decoded: T? = decoded(type, at: site)
    let requests: ArraySlice<(path: [String], type: ScalarType)> = findings.requests[start...]
    let isScalar: Bool = !requests.isEmpty && requests.allSatisfy { $0.path == site.path }
    let isEnum: Bool = decoded.map { Mirror(reflecting: $0).displayStyle == .enum } ?? false
    if isEnum || (!isScalar && (decoded == nil || requests.isEmpty)) { findings.markOpaque(site.path) }

    if let decoded { return decoded }
    let cases: [T] = EnumCases.listed(by: type)
    guard !cases.isEmpty else { throw DeadEnd() }
    return cases[variant(at: site.path) % cases.count]
  }

  /// Runs `init(from:)` until it succeeds. The findings keep the requests of the last attempt.
  private func decoded<T>(_ type: T.Type, at site: Site) -> T? {
    guard let decodable = type as? any Decodable.Type else { return nil }
    let start: Int = findings.requests.count
    let first: Int = successfulAttempts[site, default: 0]
    for offset in 0..<Self.attemptLimit {
      let attempt: Int = (first + offset) % Self.attemptLimit
      findings.requests.removeSubrange(start...)
      calls += 1
      switch run(decodable, at: site.path, attempt: attempt) {
      case .success(let value):
        successfulAttempts[site] = attempt
        return value as? T
      case .failure(let error):
        // A member that cannot be made is avoided only by another case or length, and those make a type opaque.
        if error is DeadEnd, !findings.opaquePaths.contains(site.path) { return nil }
      case nil:
        hasHeldBack = true
        return nil
      }
    }
    return nil
  }

  /// Nil if caution has stopped it.
  private func run(_ type: any Decodable.Type, at path: [String], attempt: Int) -> Result<any Decodable, any Error>? {
    guard isCautious, Caution.isNeeded(for: type) else {
      return Result { try type.init(from: ProbeDecoder(probe: self, path: path, attempt: attempt, caution: nil)) }
    }
    guard !Caution.isKnownToConvert(type) else { return nil }
    var result: Result<any Decodable, any Error>?
    Escape.run { [self] escape in
      let decoder = ProbeDecoder(
        probe: self, path: path, attempt: attempt, caution: Caution(type: type, escape: escape))
      let outcome = Result { try type.init(from: decoder) }
      result = outcome
    }
    return result
  }

  private func scalar(_ type: ScalarType, variant: Int, attempt: Int) -> CodedValue {
    let number: Int = variant + min(attempt, 1)
    return switch type {
    case .bool: .bool(variant % 2 == 1)
    case .integer, .unsigned, .real, .decimal, .date, .json: .integer(Int64(number))
    case .text: .string(style == .minimal && attempt == 0 ? "" : Self.text(variant: variant, attempt: attempt))
    case .uuid: .string(Self.text(variant: variant, attempt: 0))
    case .url: .string(variant == 0 ? "about:blank" : "about:\(variant)")
    case .data: .data(Data(count: number))
    }
  }

  /// Text in the forms that initialisers commonly insist on. The first passes as a UUID and as a URL, so that it
  /// survives the usual forced conversions.
  private static func text(variant: Int, attempt: Int) -> String {
    switch attempt {
    case 0, 1: "00000000-0000-0000-0000-00000000000\(variant)"
    case 2: "200\(variant + 1)-01-01T00:00:00Z"
    case 3: "200\(variant + 1)-01-01"
    case 4: "name\(variant)@example.com"
    case 5: "Etc/GMT+\(variant)"
    default: "\(variant + 1)"
    }
  }
}
