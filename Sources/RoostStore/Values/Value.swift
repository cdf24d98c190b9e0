import Foundation

/// The content of one column, or one argument of a statement.
@usableFromInline package enum Value: Sendable {
  case null
  case integer(Int64)
  case unsigned(UInt64)
  case real(Double)
  case decimal(Decimal)
  case text(String)
  case uuid(UUID)
  case blob(Data)
  /// Any number of values of one type, bound as a single argument.
  case list([Value])

  @inlinable package init(keys: some Sequence<Int64>) {
    self = .list(keys.map(Value.integer))
  }

  @inlinable package init(_ integer: Int64?) {
    self = integer.map(Value.integer) ?? .null
  }

  package var integer: Int64? {
    if case .integer(let value) = self { value } else { nil }
  }

  /// The bytes of text or data.
  package var bulk: Int {
    switch self {
    case .text(let text): text.utf8.count
    case .blob(let data): data.count
    default: 0
    }
  }

  package func checkSize() throws {
    let size: Int = bulk
    guard size > Limits.valueSize else { return }
    throw StoreError(
      .tooLarge, "It takes \(size) bytes, and the limit is \(Limits.valueSize).",
      remedy: "Split it, or keep it in a file and store the file's name.")
  }

  @inlinable package var isNull: Bool {
    if case .null = self { true } else { false }
  }
}

/// Equality is that of the stored bytes: two spellings of one accented letter differ, and NaN equals itself.
extension Value: Hashable {
  @usableFromInline package static func == (left: Value, right: Value) -> Bool {
    switch (left, right) {
    case (.null, .null): true
    case (.integer(let left), .integer(let right)): left == right
    case (.unsigned(let left), .unsigned(let right)): left == right
    case (.real(let left), .real(let right)): left.bitPattern == right.bitPattern || (left.isNaN && right.isNaN)
    case (.decimal(let left), .decimal(let right)): left == right
    case (.text(let left), .text(let right)): left.hasSameBytes(as: right)
    case (.uuid(let left), .uuid(let right)): left == right
    case (.blob(let left), .blob(let right)): left == right
    case (.list(let left), .list(let right)): left == right
    default: false
    }
  }

  @usableFromInline package func hash(into hasher: inout Hasher) {
    switch self {
    case .null: hasher.combine(0)
    case .integer(let value): hasher.combine(value)
    case .unsigned(let value): hasher.combine(value)
    case .real(let value): hasher.combine(value.isNaN ? 0 : value)
    case .decimal(let value): hasher.combine(value)
    case .text(let value): hasher.combine(value)
    case .uuid(let value): hasher.combine(value)
    case .blob(let value): hasher.combine(value)
    case .list(let values): hasher.combine(values)
    }
  }
}

extension String {
  fileprivate func hasSameBytes(as other: String) -> Bool {
    var (mine, theirs): (String, String) = (self, other)
    return utf8.count == other.utf8.count
      && mine.withUTF8 { first in
        theirs.withUTF8 {
          first.isEmpty || memcmp(first.baseAddress.unsafelyUnwrapped, $0.baseAddress.unsafelyUnwrapped, $0.count) == 0
        }
      }
  }
}
