import Foundation
import RoostStore

/// Reads JSON Lines, holding one line at a time. It passes over blank lines and a byte-order mark, and takes CRLF.
final class LineReader {
  /// A parsed value takes some twenty times the room of the shortest text for it.
  static let mostValues: Int = 1_000_000

  private static let chunk: Int = 1 << 16
  /// A row of SQLite's largest size, in Base64.
  private static let longestLine: Int = 1_400_000_000
  private static let byteOrderMark: [UInt8] = [0xEF, 0xBB, 0xBF]

  /// The number of the line last read, from 1.
  private(set) var number: Int = 0
  private(set) var bytesRead: Int = 0
  /// Nil for a pipe.
  let size: Int?

  private let descriptor: Int32
  private var ownsDescriptor: Bool = false
  private var buffer: [UInt8] = []
  private var start: Int = 0
  private var isAtEnd: Bool = false

  init(descriptor: Int32) {
    self.descriptor = descriptor
    var status: stat = stat()
    let isFile: Bool = fstat(descriptor, &status) == 0 && status.st_mode & S_IFMT == S_IFREG
    size = isFile ? status.st_size : nil
  }

  convenience init(path: String) throws {
    let descriptor: Int32 = open(path, O_RDONLY | O_CLOEXEC)
    guard descriptor >= 0 else { throw Self.unreadable(path, errno) }
    self.init(descriptor: descriptor)
    ownsDescriptor = true
  }

  deinit {
    if ownsDescriptor { close(descriptor) }
  }

  /// The object on the next line that is not blank, or nil at the end.
  func nextObject() throws -> [String: CodedValue]? {
    while let range = try nextLine() {
      var line: ArraySlice<UInt8> = buffer[range]
      if number == 1, line.starts(with: Self.byteOrderMark) { line = line.dropFirst(Self.byteOrderMark.count) }
      guard !line.allSatisfy(" \t\r".utf8.contains) else { continue }
      guard line.count <= Self.mostValues || Self.separators(in: line) <= Self.mostValues else {
        throw BadLine("it has over \(Self.mostValues.grouped) values; give a large attribute as a string in _columns")
      }
      do {
        if let members = try line.withUnsafeBufferPointer(CodedValue.init(json:)).members { return members }
      } catch let error as StoreError where error.kind == .tooLarge {
        throw BadLine("a value is nested too deeply")
      } catch {}
      throw flaw(in: line)
    }
    return nil
  }

  /// The commas and opening brackets outside strings, of which there is about one for each value.
  private static func separators(in line: ArraySlice<UInt8>) -> Int {
    var (count, isInString, isEscaped): (Int, Bool, Bool) = (0, false, false)
    for byte in line {
      switch isEscaped ? " " : Unicode.Scalar(byte) {
      case "\"": isInString.toggle()
      case ",", "[", "{": count += isInString ? 0 : 1
      default: break
      }
      isEscaped = !isEscaped && byte == UInt8(ascii: "\\")
    }
    return count
  }

  /// The likeliest reason why a line is not a JSON object.
  private func flaw(in line: ArraySlice<UInt8>) -> BadLine {
    func has(_ text: String) -> Bool { line.firstRange(of: text.utf8) != nil }
    guard String(validating: line, as: UTF8.self) != nil else { return Self.notText }
    if has("}\r{") { return BadLine("lines must end with LF or CRLF, and these end with CR") }
    if line.first == UInt8(ascii: "[") { return BadLine("an export is not an array; jq -c '.[]' unpacks one") }
    if isAtEnd { return BadLine("this is not a whole JSON object, so the export may be cut short") }
    let hasBareWord: Bool = ["NaN", "Infinity", "-Infinity"].contains { has("\":\($0)") || has("\": \($0)") }
    return BadLine(
      hasBareWord
        ? "JSON takes NaN and Infinity only in quotes" : "this is not one JSON object on one line, with each field once"
    )
  }

  private func nextLine() throws -> Range<Int>? {
    var searched: Int = 0
    number += 1
    while true {
      // A NUL ends the search too, so that a file which is not text is not read whole in search of a line feed.
      let stop: Int? = buffer.withUnsafeBufferPointer { bytes in
        bytes[(start + searched)...].firstIndex { $0 == UInt8(ascii: "\n") || $0 == 0 }
      }
      if let stop {
        guard buffer[stop] != 0 else { throw Self.notText }
        defer { start = stop + 1 }
        return start..<stop
      }
      searched = buffer.count - start
      guard searched <= Self.longestLine else { throw BadLine("it is longer than any row can be") }
      guard try !fill() else { continue }
      if searched == 0 { number -= 1 }
      defer { start = buffer.count }
      return searched == 0 ? nil : start..<buffer.count
    }
  }

  /// Returns whether there was more.
  private func fill() throws -> Bool {
    buffer.removeFirst(start)
    start = 0
    while !isAtEnd {
      try Interruption.check()
      // A signal that came just before a plain `read` would not end it.
      var request: pollfd = pollfd(fd: descriptor, events: Int16(POLLIN), revents: 0)
      guard poll(&request, 1, 250) > 0 else { continue }
      let (count, failure): (Int, Int32) = withUnsafeTemporaryAllocation(of: UInt8.self, capacity: Self.chunk) {
        chunk in
        let count: Int = read(descriptor, chunk.baseAddress, chunk.count)
        let failure: Int32 = errno
        buffer += UnsafeBufferPointer(rebasing: chunk.prefix(max(count, 0)))
        return (count, failure)
      }
      if count > 0 {
        bytesRead += count
        return true
      }
      isAtEnd = count == 0
      if count < 0, failure != EINTR, failure != EAGAIN { throw Self.unreadable("The export", failure) }
    }
    return false
  }

  private static let notText: BadLine = BadLine(
    "this is not text in UTF-8; unpack a compressed export, and convert one in another encoding with iconv")

  private static func unreadable(_ name: String, _ number: Int32) -> CommandError {
    CommandError(
      "\(name) cannot be read (\(String(cString: strerror(number)))).", remedy: "The order is: roost import STORE FILE."
    )
  }
}
