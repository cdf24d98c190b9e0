import Testing

@Suite struct InitializerExpansionTests {
  @Test(arguments: [
    ("class A {", "init() { x = 1 }", false),
    ("class A: Identifiable, Named {", "init() { x = 1 }", false),
    ("class A: Named {", "init() { x = 1 }", true),
    ("class A: Base {", "init(x: Int) { super.init(x) }", false),
    ("class A: Base {", "init() {}\nconvenience init(x: Int) { self.init(); self.x = x }", false),
    ("class A {\nlet k: Int", "init() { x = 1; k = 1 }", true),
    ("class A {\nlet k = 1", "init() { x = 1 }", false),
  ])
  func initAccessorsAppearOnlyWhereSelfMayBeIncomplete(head: String, initializers: String, isNeeded: Bool) {
    let expansion = Expansion("@Model \(head)\nvar x: Int?\n\(initializers)\n}")
    #expect(expansion.contains("@storageRestrictions(initializes: _$stored_x)") == isNeeded)
  }

  @Test func aDefaultThatGoesThroughAnInitAccessorIsNotEvaluatedByItsField() {
    let expansion = Expansion("@Model class A: Base {\nvar x: Int = f()\nvar y = g()\ninit() { x = 1; y = 2 }\n}")
    #expect(expansion.contains("private var _$stored_x: SwiftData._Field<Int> = SwiftData._Field()"))
    #expect(expansion.contains("private var _$stored_y = SwiftData._Field(typeOf: g())"))
  }

  @Test func aSubclassLinksAfterEachCallToSuper() {
    let expansion = Expansion(
      """
      @Model class Bus: Vehicle {
        var depot: Depot?
        init(depot: Depot, name: String?) throws {
          self.depot = depot
          if let name {
            try super.init(name: name)
          } else {
            super.init()
          }
          check()
        }
      }
      """, inherited: true)
    #expect(
      expansion.contains(
        """
        if let name {
          try super.init(name: name)
          SwiftData._didInitialize(self)
        } else {
          super.init()
          SwiftData._didInitialize(self)
        }
        check()
        }
        """))
  }

  @Test func aRootClassLinksAtEachSuccessfulExit() {
    let expansion = Expansion(
      """
      @Model class Seat {
        var bus: Bus?
        let row: Int
        init?(bus: Bus, row: Int) {
          self.bus = bus
          self.row = row
          if row < 0 {
            return nil
          }
          if row == 0 {
            return
          }
          run {
            return
          }
        }
      }
      """)
    #expect(expansion.contains("if row == 0 {\nSwiftData._didInitialize(self)\nreturn\n}"))
    #expect(expansion.contains("run {\nreturn\n}\nSwiftData._didInitialize(self)\n}"))
    #expect(expansion.source.ranges(of: "_didInitialize").count == 2)
  }

  @Test(arguments: [
    "class A: Base {\nvar x: [String]\ninit() { x = []; super.init() }",
    "class A: Base {\nvar x: Depot?\ninit() { x = nil }",
    "class A {\nvar x: Depot?\ninit() { x = nil }",
  ])
  func anInitializerThatNeedNotOrCannotLinkIsLeftAlone(model: String) {
    let expansion = Expansion("@Model \(model)\n}")
    #expect(expansion.source.contains("_$stored_x") && !expansion.source.contains("_didInitialize"))
  }

  @Test(arguments: [
    ("self.x = a + 1", "self.x = SwiftData._initial(a + 1)"),
    ("x += 1", "x += SwiftData._initial(1)"),
    ("try self.x = f()", "try self.x = SwiftData._initial(f())"),
    (
      "x = if a > 0 {\n1\n} else {\nfatalError()\n}", "x = if a > 0 {\nSwiftData._initial(1)\n} else {\nfatalError()\n}"
    ),
    ("var x = 0\nx = 1\nself.x = x", "var x = 0\nx = 1\nself.x = SwiftData._initial(x)"),
    ("x = 0\nother.x = 1\ny = 2", "x = SwiftData._initial(0)\nother.x = 1\ny = 2"),
    ("x = 0\ndefer {\nx = 1\n}", "x = SwiftData._initial(0)\ndefer {\nx = 1\n}"),
  ])
  func assignmentsThatSwiftWouldNotObserveAreMarked(body: String, marked: String) {
    let expansion = Expansion("@Model class A {\nvar x = 0 { didSet {} }\nvar y = 0\ninit(a: Int) {\n\(body)\n}\n}")
    #expect(expansion.contains(marked))
  }

  @Test func anInitAccessorConsumesTheMark() {
    let expansion = Expansion("@Model class A: Base {\nvar x: Int { didSet {} }\ninit() { x = 1 }\n}")
    #expect(expansion.contains("SwiftData._consumeInitial()\n_$stored_x = SwiftData._Field(initialValue)"))
  }
}
