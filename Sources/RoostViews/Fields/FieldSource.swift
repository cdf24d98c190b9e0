import Foundation

/// What a text field edits.
protocol FieldSource {
  func text(in conventions: Conventions) -> String

  /// Returns what the field should go on showing, if that is not simply the text of the value.
  func take(_ typed: String, after draft: FieldDraft?, in conventions: Conventions) -> FieldDraft?
}

/// What has been typed for a value. It is shown until the value changes in some other way, or the user leaves.
struct FieldDraft {
  let typed: String
  /// The text of the value that it has led to.
  let stored: String
  let problem: String?
  /// The value before this spell of typing.
  fileprivate let original: Any
}

extension Binding<String>: FieldSource {
  func text(in conventions: Conventions) -> String { wrappedValue }

  func take(_ typed: String, after draft: FieldDraft?, in conventions: Conventions) -> FieldDraft? {
    wrappedValue = typed
    return nil
  }
}

/// A value that is set whenever what is typed stands for one.
struct FormattedValue<Value>: FieldSource {
  /// For a value that cannot be nil, it ignores nil.
  let value: Binding<Value?>
  let coding: (Conventions) -> TextCoding<Value>

  func text(in conventions: Conventions) -> String { value.wrappedValue.flatMap(coding(conventions).write) ?? "" }

  /// On the way to "12,50", the value was 1 and then 12. Neither was meant, so text that is refused brings the original back.
  func take(_ typed: String, after draft: FieldDraft?, in conventions: Conventions) -> FieldDraft? {
    let continued: FieldDraft? = draft.flatMap {
      $0.stored == text(in: conventions) && typed.isEdit(of: $0.typed) ? $0 : nil
    }
    let original: Value? = continued.map { $0.original as? Value } ?? value.wrappedValue
    var problem: String?
    do {
      let new: Value? = typed.allSatisfy(\.isWhitespace) ? nil : try coding(conventions).read(typed)
      value.wrappedValue = new
      if new == nil, value.wrappedValue != nil { value.wrappedValue = original }
    } catch {
      (value.wrappedValue, problem) = (original, error.message)
    }
    return FieldDraft(typed: typed, stored: text(in: conventions), problem: problem, original: original as Any)
  }
}

extension String {
  /// Whether one text is the other with something put in at one place.
  fileprivate func isEdit(of other: String) -> Bool {
    zip(self, other).prefix(while: ==).count + zip(reversed(), other.reversed()).prefix(while: ==).count
      >= Swift.min(count, other.count)
  }
}
