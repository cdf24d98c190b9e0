import Foundation
import RoostSQLite
import RoostStore
import Testing

@Suite struct NumberFunctionTests {
  @Test(arguments: [("+", -5), ("-", -9), ("*", -14), ("/", -3), ("%", -1)] as [(String, Int64)])
  func integersFollowSwift(symbol: String, expected: Int64) throws {
    #expect(try connectInMemory().column("SELECT roost_integer(?1, -7, 2)", .text(symbol)) == [.integer(expected)])
  }

  @Test(
    arguments: [
      ("+", .max, 1), ("-", .min, 1), ("*", .max, 2), ("/", .min, -1), ("%", .min, -1), ("/", 1, 0), ("%", 1, 0),
    ] as [(String, Int64, Int64)])
  func whatWouldTrapThrows(symbol: String, left: Int64, right: Int64) throws {
    let connection = try connectInMemory()
    let sql = "SELECT roost_integer(?1, ?2, ?3)"
    #expect(failure { try connection.column(sql, .text(symbol), .integer(left), .integer(right)) }?.kind == .arithmetic)
    #expect(failure { try connection.column("SELECT missing") }?.kind == .other)
    #expect(try connection.column(sql, .text(symbol), .integer(left), .null) == [.null])
  }

  @Test func realsAndDecimalsFollowSwift() throws {
    let connection = try connectInMemory()
    let reals: [Double] = [0, -1.5, 3, .greatestFiniteMagnitude, .infinity, .nan]
    let decimals: [Decimal] = [0, Decimal(-15) / 10, 3, Decimal(1) / 3, .nan]
    let operations: [(String, (Double, Double) -> Double, (Decimal, Decimal) -> Decimal)] = [
      ("+", (+), (+)), ("-", (-), (-)), ("*", (*), (*)), ("/", (/), (/)),
    ]
    for (symbol, onReals, onDecimals) in operations {
      for left in reals {
        let sql = "SELECT roost_real(?1, ?2, value) FROM roost_list(?3)"
        let results = try connection.column(sql, .text(symbol), .real(left), .list(reals.map(Value.real)), as: .real)
        #expect(results == reals.map { .real(onReals(left, $0)) })
      }
      for left in decimals {
        let results = try connection.column(
          "SELECT roost_decimal(?1, ?2, value) FROM roost_list(?3)", .text(symbol), .decimal(left),
          .list(decimals.map(Value.decimal)), as: .decimal)
        #expect(results == decimals.map { .decimal(onDecimals(left, $0)) })
      }
    }
  }

  @Test func arithmeticOnSomethingElseIsUndecodable() throws {
    #expect(failure { try connectInMemory().column("SELECT roost_real('+', 'soon', 1)") }?.kind == .undecodable)
  }
}
