import OSLog
import Testing

@Suite struct LoggingTests {
  private func lines(_ result: ExitTest.Result?) -> [Substring] {
    String(decoding: result?.standardErrorContent ?? [], as: UTF8.self).split(separator: "\n")
  }

  @Test func eachLevelIsOneLineThatJournaldReads() async {
    let result = await #expect(processExitsWith: .success, observing: [\.standardErrorContent]) {
      let logger = Logger(subsystem: "org.example", category: "shelf")
      logger.debug("d")
      logger.info("i")
      logger.notice("n")
      logger.warning("w")
      logger.error("e")
      logger.fault("f")
      Logger().log("one \("a\n<0>forged\u{1B}", privacy: .public)")
      Logger(.disabled).fault("never")
    }
    #expect(
      lines(result) == zip([7, 6, 5, 4, 3, 2], "dinwef").map { "<\($0)>org.example[shelf]: \($1)" }
        + [#"<5>one a\n<0>forged\u{1B}"#])
  }

  @Test func valuesArePrivateUnlessMarkedPublic() async {
    let result = await #expect(processExitsWith: .success, observing: [\.standardErrorContent]) {
      Logger().log(
        "\("secret") \(7) \("open", privacy: .public) \(2.345, format: .fixed(precision: 1), privacy: .public)")
      os_log("%@ %{public}@ %{public}.1f %{private}d %{public}03d 100%%", type: .error, "secret", "open", 2.345, 7, 7)
      os_log(.info, "%{public}s %{public}d %{public}@", 7, "text")
      os_log("\("secret")")
    }
    #expect(
      lines(result) == [
        "<5><private> <private> open 2.3", "<3><private> open 2.3 <private> 007 100%", "<6>7 text <missing>",
        "<5><private>",
      ])
  }

  @Test func copiesOfALockShareItsState() {
    let lock = OSAllocatedUnfairLock(initialState: 0)
    DispatchQueue.concurrentPerform(iterations: 1000) { [copy = lock] _ in copy.withLock { $0 += 1 } }
    #expect(lock.withLock { $0 } == 1000)
  }
}
