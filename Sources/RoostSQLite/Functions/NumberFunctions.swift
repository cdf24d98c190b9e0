import Foundation
import RoostStore

/// Swift's arithmetic. SQLite's own turns an overflow into a real, and NaN or a division by zero into NULL.
enum NumberFunctions {
  /// `roost_integer(operator, left, right)`. It throws where Swift would trap.
  static func integer(_ call: FunctionCall) throws -> Value {
    guard let left = try call.cell(1).integer, let right = try call.cell(2).integer else {
      throw StoreError.storedValueIsNot("a 64-bit signed integer")
    }
    if let result = try operation(call).result(left, right) { return .integer(result) }
    throw StoreError.arithmetic(dividingByZero: right == 0)
  }

  /// `roost_real(operator, left, right)`
  static func real(_ call: FunctionCall) throws -> Value {
    let (left, right): (Double, Double) = try (realArgument(call, 1), realArgument(call, 2))
    return switch try operation(call) {
    case .add: .real(left + right)
    case .subtract: .real(left - right)
    case .multiply: .real(left * right)
    case .divide: .real(left / right)
    case .remainder: throw unknownOperator
    }
  }

  /// `roost_decimal(operator, left, right)`
  static func decimal(_ call: FunctionCall) throws -> Value {
    let (left, right): (Decimal, Decimal) = try (decimalArgument(call, 1), decimalArgument(call, 2))
    return switch try operation(call) {
    case .add: .decimal(left + right)
    case .subtract: .decimal(left - right)
    case .multiply: .decimal(left * right)
    case .divide: .decimal(left / right)
    case .remainder: throw unknownOperator
    }
  }

  /// `roost_number(decimal)`, as one of SQLite's own numbers. It throws where that would round.
  static func number(_ call: FunctionCall) throws -> Value {
    // A subquery may have made it one already.
    if case .real(let number) = try call.cell(0) { return .real(number) }
    let digits: String = try decimalArgument(call, 0).description
    // Digits are counted without the zeros at either end, which a floating-point number does not hold.
    let significant: Int = digits.filter(\.isNumber).trimmingCharacters(in: ["0"]).count
    guard significant <= 15, let number = Double(digits) else {
      throw StoreError.invalidSQL(
        "The SQL reads a Decimal of more than 15 digits, which SQLite would round.",
        remedy: "Use fetchAggregate or a FetchDescriptor, which are exact.")
    }
    return .real(number)
  }

  private static let unknownOperator: StoreError = StoreError(
    .other, "A query used an arithmetic operator that its type lacks.", remedy: "Report this as a bug in Roost.")

  private static func operation(_ call: FunctionCall) throws -> Term.Operator {
    let symbol: UnsafeBufferPointer<UInt8> = try call.text(0)
    return switch symbol.count == 1 ? Unicode.Scalar(symbol[0]) : " " {
    case "+": .add
    case "-": .subtract
    case "*": .multiply
    case "/": .divide
    case "%": .remainder
    default: throw unknownOperator
    }
  }

  private static func realArgument(_ call: FunctionCall, _ index: Int) throws -> Double {
    guard case .real(let value) = try call.cell(index, .real) else { throw StoreError.storedValueIsNot("a number") }
    return value
  }

  private static func decimalArgument(_ call: FunctionCall, _ index: Int) throws -> Decimal {
    switch try call.cell(index, .decimal) {
    case .decimal(let value): value
    case .integer(let value): Decimal(value)
    default: throw StoreError.storedValueIsNot("a decimal number")
    }
  }
}
