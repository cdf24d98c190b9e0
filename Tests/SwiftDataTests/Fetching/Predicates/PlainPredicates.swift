import Foundation

/// This file must not import SwiftData, so that `#Predicate` is Foundation's macro.
enum PlainPredicates {
  static func longBooks(by name: String) -> Predicate<Shelved.Book> {
    #Predicate<Shelved.Book> { $0.pages > 100 && $0.writer?.name == name && $0.title.contains("mm") }
  }
}
