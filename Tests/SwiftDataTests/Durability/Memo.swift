import Foundation
import SwiftData

/// The simplest of models, for tests that are about the store.
@Model final class Memo {
  var text: String
  var folder: MemoFolder?

  init(_ text: String, in folder: MemoFolder? = nil) {
    self.text = text
    self.folder = folder
  }
}

@Model final class MemoFolder {
  var name: String

  init(_ name: String) { self.name = name }
}

extension ModelContext {
  /// Saves each as a memo, in a save of its own, and returns the last.
  @discardableResult func jot(_ texts: String...) throws -> Memo {
    try texts.map { text in
      let memo = Memo(text)
      insert(memo)
      try save()
      return memo
    }.last!
  }

  func memos() throws -> [String] { try all(Memo.self).map(\.text) }
}

extension TestStore {
  func memos() throws -> [String] { try open(Memo.self).memos() }

  func file(_ suffix: String) -> URL { URL(filePath: url.path + suffix) }
}
