# SWIFT_FLAGS goes to every build. ARGS goes to the program or the test run:
#   make test ARGS="--filter Cascade"
#   make bench ARGS="fetch update --samples 3"
SWIFT_FLAGS ?=
ARGS ?=
CASES ?= 100000
SEED ?= 1

.PHONY: help demo test test-release fuzz sanitize kill-test bench bench-debug bench-build lint format

help:
	@echo "make demo          run the example program; run it again to see its data kept"
	@echo "make test          run the tests"
	@echo "make fuzz          compare CASES random fetches with Swift, starting from SEED"
	@echo "make sanitize      run the concurrency tests under Thread Sanitizer"
	@echo "make kill-test     kill writers 1,000 times, and check the store after each"
	@echo "make bench         compare Roost with hand-written SQLite"
	@echo "make bench-debug   the same for the core workloads, with a debug build of Roost"
	@echo "make bench-build   time a clean build, and the compiling of 50 models"
	@echo "make lint          check the style of every Swift file"
	@echo "make format        reformat every Swift file"

demo:
	@Scripts/require sqlite
	swift run --package-path Examples $(SWIFT_FLAGS) bookshelf $(ARGS)

# ARGS picks among the debug tests, so with it the release build is left out.
test:
	@Scripts/require sqlite
	swift test $(SWIFT_FLAGS) $(ARGS)
	$(if $(ARGS),,$(MAKE) test-release)

test-release:
	@Scripts/require sqlite
	swift test --package-path Tests/Release --configuration release --disable-xctest $(SWIFT_FLAGS) $(ARGS)

fuzz:
	ROOST_FUZZ_CASES=$(CASES) ROOST_FUZZ_SEED=$(SEED) $(MAKE) test-release ARGS="--filter fetchesAnswerAsSwiftDoes"

sanitize:
	@Scripts/require sqlite
	swift test --sanitize=thread --scratch-path .build/sanitize $(SWIFT_FLAGS) \
		--filter 'ConcurrencyTests|ObserverTests|AutosaveTests|LifetimeTests'

kill-test:
	@Scripts/require sqlite
	ROOST_KILLS=1000 swift test $(SWIFT_FLAGS) --filter KillTests

# The runner starts the other executables, so the whole package is built.
bench:
	@Scripts/require sqlite
	swift build --package-path Benchmarks --configuration release $(SWIFT_FLAGS)
	Benchmarks/.build/release/bench $(ARGS)

bench-debug:
	@Scripts/require sqlite
	swift build --package-path Benchmarks --configuration release --product bench $(SWIFT_FLAGS)
	swift build --package-path Benchmarks --configuration release --product bench-floor $(SWIFT_FLAGS)
	swift build --package-path Benchmarks --configuration debug $(SWIFT_FLAGS)
	Benchmarks/.build/release/bench --debug $(ARGS)

bench-build:
	@Scripts/require sqlite
	@Scripts/bench-build $(SWIFT_FLAGS)

lint:
	@Scripts/require
	swift format lint --strict --parallel --recursive .

format:
	@Scripts/require
	swift format --in-place --parallel --recursive .
