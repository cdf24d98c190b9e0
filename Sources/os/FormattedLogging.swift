import Foundation

// swift-format-ignore: AlwaysUseLowerCamelCase
/// Logs a message in the style of `printf`. An argument is shown only if its specifier says `{public}`.
public func os_log(
  _ message: StaticString, log: OSLog = .default, type: OSLogType = .default, _ arguments: any CVarArg...
) {
  log.write(fill(message, with: arguments), as: type)
}

// swift-format-ignore: AlwaysUseLowerCamelCase
/// The same, with the level first.
public func os_log(_ type: OSLogType, log: OSLog = .default, _ message: StaticString, _ arguments: any CVarArg...) {
  log.write(fill(message, with: arguments), as: type)
}

// swift-format-ignore: AlwaysUseLowerCamelCase
/// Logs a literal with interpolated values.
@_disfavoredOverload public func os_log(_ message: OSLogMessage) {
  os_log(.default, message)
}

// swift-format-ignore: AlwaysUseLowerCamelCase
/// The same, at a level.
@_disfavoredOverload public func os_log(_ logLevel: OSLogType, log logObject: OSLog = .default, _ message: OSLogMessage)
{
  logObject.write(message.text, as: logLevel)
}

/// An argument is written as what it is, so one that does not fit its specifier cannot be misread.
private func fill(_ format: StaticString, with arguments: [any CVarArg]) -> String {
  var rest: ArraySlice<any CVarArg> = arguments[...]
  return format.description.replacing(#/%%|%(?:\{([^}]*)\})?([-+ #0-9.]*)[hlzjtq]*([@a-zA-Z])/#) { match in
    guard let conversion = match.3 else { return "%" }
    guard let argument = rest.popFirst() else { return "<missing>" }
    let isPublic: Bool = match.1?.split(whereSeparator: ", ".contains).contains("public") == true
    return (isPublic ? OSLogPrivacy.public : .private).text {
      switch argument {
      case let number as any BinaryFloatingPoint where "feEgG".contains(conversion):
        String(format: "%\(match.2 ?? "")\(conversion)", Double(number))
      case let number as any BinaryInteger where "dixXo".contains(conversion) && Int64(exactly: number) != nil:
        String(format: "%\(match.2 ?? "")ll\(conversion)", Int64(number))
      default: String(describing: argument)
      }
    }
  }
}
