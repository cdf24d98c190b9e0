import Foundation
import RoostStore

#if !canImport(Darwin)
  extension String.StandardComparator {
    /// Compares as a file browser does, ignoring case and reading digits as numbers: "a2", "A10", "b".
    public static let localizedStandard: String.StandardComparator = localized(options: [.caseInsensitive, .numeric])

    /// Compares alphabetically, ignoring case and reading digits one by one: "A10", "a2", "b".
    public static let localized: String.StandardComparator = localized(options: [.caseInsensitive])

    /// Foundation implements localized comparators but offers no way to make one, so this sets the private fields of
    /// a copy of `lexical`. If they are not as expected, the result stays `lexical`.
    private static func localized(options: String.CompareOptions) -> String.StandardComparator {
      let fields: [StoredField] = StoredField.all(of: Self.self)
      guard let optionsField = fields.first(where: { $0.name == "options" && $0.type == String.CompareOptions.self }),
        let isLocalizedField = fields.first(where: { $0.name == "isLocalized" && $0.type == Bool.self })
      else { return .lexical }
      var comparator: String.StandardComparator = .lexical
      withUnsafeMutablePointer(to: &comparator) { pointer in
        let start = UnsafeMutableRawPointer(pointer)
        (start + optionsField.offset).assumingMemoryBound(to: String.CompareOptions.self).pointee = options
        (start + isLocalizedField.offset).assumingMemoryBound(to: Bool.self).pointee = true
      }
      return comparator
    }
  }

  extension SortComparator where Self == String.StandardComparator {
    /// Compares as a file browser does, for `sorted(using:)` and `KeyPathComparator`.
    public static var localizedStandard: String.StandardComparator { String.StandardComparator.localizedStandard }

    /// Compares alphabetically, for `sorted(using:)` and `KeyPathComparator`.
    public static var localized: String.StandardComparator { String.StandardComparator.localized }
  }
#endif
