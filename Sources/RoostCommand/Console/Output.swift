import Foundation
import RoostStore

/// A buffered stream that reports its failures, which `print` does not.
final class Output {
  /// The other end of a pipe has been closed, as `head` does.
  struct ReaderLeft: Error {}

  private static let capacity: Int = 1 << 16

  let descriptor: Int32
  let isTerminal: Bool
  private var buffer: [UInt8] = []

  init(descriptor: Int32) {
    self.descriptor = descriptor
    isTerminal = isatty(descriptor) == 1
  }

  /// Text for people, in which nothing that was stored can break a line or steer a terminal.
  func write(lines: [String]) throws {
    for line in lines { try write(verbatim: line.escapingControls + "\n") }
  }

  /// One line. JSON has its own escapes for most controls, and a terminal gets them for the rest.
  func write(json value: CodedValue) throws {
    try write(verbatim: (isTerminal ? value.json.escapingControls : value.json) + "\n")
  }

  /// A record of CSV, with its line break. A terminal gets its controls as escapes.
  func write(record: String) throws {
    try isTerminal ? write(lines: [String(record.dropLast())]) : write(verbatim: record)
  }

  func write(verbatim text: String) throws {
    buffer += text.utf8
    if buffer.count >= Self.capacity { try flush() }
  }

  func flush() throws {
    defer { buffer.removeAll(keepingCapacity: true) }
    var written: Int = 0
    while written < buffer.count {
      let count: Int = buffer[written...].withUnsafeBytes { Glibc.write(descriptor, $0.baseAddress, $0.count) }
      written += max(count, 0)
      switch count < 0 ? errno : 0 {
      case 0, EINTR: if written < buffer.count { try Interruption.check() }
      case EAGAIN: try wait(for: POLLOUT, milliseconds: -1)
      case EPIPE: throw ReaderLeft()
      case let number:
        throw CommandError(
          "The output cannot be written (\(String(cString: strerror(number)))).",
          remedy: "What was written is incomplete: make room, or send it elsewhere.")
      }
    }
  }

  /// Sleeps, but wakes and throws if the reader leaves or a signal comes.
  func wait(for events: Int32 = 0, milliseconds: Int32) throws {
    var request: pollfd = pollfd(fd: descriptor, events: Int16(events), revents: 0)
    poll(&request, 1, milliseconds)
    try Interruption.check()
    if Int32(request.revents) & (POLLERR | POLLHUP | POLLNVAL) != 0 { throw ReaderLeft() }
  }
}
