# SWIFT_FLAGS goes to every build. ARGS goes to the program or the test run:
#   make test ARGS="--filter Cascade"
#   make bench ARGS="fetch update --samples 3"
SWIFT_FLAGS ?=
ARGS ?=
CASES ?= 100000
SEED ?= 1
SEEDS ?= 20000
SYNC_SEEDS ?= 5000
STORE ?= sqlite
RESTARTS ?= 3
PREFIX ?= /usr/local

APPS := animals jobs library trips
ALL_TRAITS := --traits GTK,Postgres,Sync,SyncServer
SYNC_LIBRARIES := curl microhttpd sodium
RELEASE_TESTS := swift test --package-path Tests/Release --configuration release --disable-xctest --traits Postgres
# Runs the tests that are built already.
RERUN := swift test --skip-build --disable-xctest $(ALL_TRAITS) $(SWIFT_FLAGS)
# A custom store has no migrations, statements or other processes, and is too slow for the random tests.
CUSTOM_SUITES := SwiftDataTests\.(Link|RivalContext|SaveRule|Upsert|AttributeOption|AwkwardName|BackingData|Identifier
CUSTOM_SUITES := $(CUSTOM_SUITES)|Inheritance|InverseInference|SharedInverse|PropertyObservation|Value|Aggregate|FetchOption
CUSTOM_SUITES := $(CUSTOM_SUITES)|FetchKeyPath|PredicateConstruct|Overlap|MergeConflict|UndoAmongOthers
CUSTOM_SUITES := $(CUSTOM_SUITES)|Arithmetic|Paging|Report|Search)Tests

.PHONY: help demo $(APPS) install test test-library test-examples test-release test-static test-versions fuzz graph-test \
	sanitize kill-test restart-test deploy-test sync-demo sync-test bench-sync bench bench-debug bench-build bench-postgres bench-list lint format

help:
	@echo "make demo            run the example program; run it again to see its data kept"
	@echo "make animals         run an example app in a window; also jobs, library and trips"
	@echo "make sync-demo       run a sync server and two Library windows"
	@echo "make install         install the roost command in PREFIX/bin"
	@echo "make test            run the tests, on every store and in real windows"
	@echo "make test-release    run the tests that depend on optimisation, in a release build"
	@echo "make test-static     link the example program with a static standard library, and run it"
	@echo "make test-versions   run the tests of stores on the oldest and newest SQLite and PostgreSQL"
	@echo "make fuzz            compare CASES random fetches with Swift, from SEED, on STORE (sqlite or postgres)"
	@echo "make graph-test      compare three overlapping contexts with a plain graph, for SEEDS random runs"
	@echo "make sanitize        run the concurrency tests under Thread Sanitizer"
	@echo "make kill-test       kill writers over 1,000 times, and check the store after each"
	@echo "make restart-test    crash PostgreSQL 50 times under eight writers, and under sixteen"
	@echo "make deploy-test     migrate 1,000,000 rows on PostgreSQL under four old and four new processes"
	@echo "make sync-test       sync random edits for SYNC_SEEDS runs on STORE, kill 200 peers, and fuzz the server"
	@echo "make bench           compare Roost with hand-written SQLite"
	@echo "make bench-debug     the same for the core workloads, with a debug build of Roost"
	@echo "make bench-build     time clean builds, and the compiling of 50 models"
	@echo "make bench-postgres  compare Roost with hand-written libpq"
	@echo "make bench-sync      time a first sync, one edit, and 1,000 idle devices"
	@echo "make bench-list      time a window's list of 100,000 rows"
	@echo "make lint            check the style of every Swift file"
	@echo "make format          reformat every Swift file"

demo:
	@Scripts/require sqlite
	swift run --package-path Examples $(SWIFT_FLAGS) bookshelf $(ARGS)

$(APPS):
	@Scripts/require sqlite gtk fonts
	swift run --package-path Examples --traits GTK $(SWIFT_FLAGS) $@ $(ARGS)

sync-demo:
	@Scripts/require sqlite gtk fonts $(SYNC_LIBRARIES)
	for product in library libraryserver; do \
		swift build --package-path Examples --traits GTK,Sync,SyncServer --product $$product $(SWIFT_FLAGS) || exit; done
	Scripts/sync-demo "$$(swift build --package-path Examples --show-bin-path $(SWIFT_FLAGS))" .build/sync-demo $(ARGS)

install:
	@Scripts/require sqlite $(if $(findstring Postgres,$(SWIFT_FLAGS)),libpq) $(if $(findstring Sync,$(SWIFT_FLAGS)),$(SYNC_LIBRARIES))
	swift build --configuration release --product roost $(SWIFT_FLAGS)
	install -D "$$(swift build --configuration release --show-bin-path $(SWIFT_FLAGS))/roost" "$(DESTDIR)$(PREFIX)/bin/roost"

# ARGS picks among the library's tests, so with it the examples are left out.
test: test-library
	$(if $(ARGS),,$(MAKE) test-examples)

# The tests of behaviour run once on each store. Those that crash the server have one of their own.
test-library:
	@Scripts/require sqlite libpq postgres pgbouncer openssl gtk $(SYNC_LIBRARIES)
	swift build --build-tests --disable-xctest $(ALL_TRAITS) $(SWIFT_FLAGS)
	Scripts/with-postgres $(RERUN) $(ARGS)
	ROOST_TEST_STORE=postgres Scripts/with-postgres $(RERUN) $(or $(ARGS),--filter 'SwiftDataTests|SyncTests')
	$(if $(ARGS),,ROOST_TEST_STORE=custom $(RERUN) --filter '$(CUSTOM_SUITES)')
	$(if $(ARGS),,ROOST_TEST_STORE=postgres ROOST_RESTARTS=$(RESTARTS) Scripts/with-postgres $(RERUN) --filter RestartTests)

test-examples:
	@Scripts/require sqlite libpq gtk fonts xvfb xdotool $(SYNC_LIBRARIES)
	swift test --package-path Examples --disable-xctest $(ALL_TRAITS) $(SWIFT_FLAGS) $(ARGS)

test-release:
	@Scripts/require sqlite libpq
	$(RELEASE_TESTS) $(SWIFT_FLAGS) $(ARGS)

# The second run reads what the first has saved.
test-static:
	@Scripts/require sqlite
	swift build --package-path Examples --product bookshelf --static-swift-stdlib --scratch-path .build/static $(SWIFT_FLAGS)
	! ldd .build/static/debug/bookshelf | grep libswiftCore
	$(RM) .build/static/shelf.store*
	for run in 1 2; do .build/static/debug/bookshelf .build/static/shelf.store || exit; done

test-versions:
	@Scripts/require sqlite libpq pgbouncer openssl gtk $(SYNC_LIBRARIES)
	swift build --build-tests --disable-xctest $(ALL_TRAITS) $(SWIFT_FLAGS)
	Scripts/test-versions "$$(swift build --show-bin-path $(SWIFT_FLAGS))/RoostPackageTests.xctest"

fuzz:
	@Scripts/require sqlite libpq $(filter postgres,$(STORE))
	ROOST_TEST_STORE=$(STORE) ROOST_FUZZ_CASES=$(CASES) ROOST_FUZZ_SEED=$(SEED) \
		$(if $(filter postgres,$(STORE)),Scripts/with-postgres) $(RELEASE_TESTS) $(SWIFT_FLAGS) --filter fetchesAnswerAsSwiftDoes

graph-test:
	@Scripts/require sqlite libpq
	ROOST_TEST_SEEDS=$(SEEDS) $(RELEASE_TESTS) $(SWIFT_FLAGS) --quiet --filter RandomOverlapTests

sanitize:
	@Scripts/require sqlite
	swift test --sanitize=thread --scratch-path .build/sanitize $(SWIFT_FLAGS) \
		--filter 'ConcurrencyTests|ObserverTests|AutosaveTests|LifetimeTests'

kill-test:
	@Scripts/require sqlite
	ROOST_KILLS=1000 swift test $(SWIFT_FLAGS) --filter KillTests

restart-test:
	@Scripts/require sqlite libpq postgres gtk $(SYNC_LIBRARIES)
	swift build --build-tests --disable-xctest $(ALL_TRAITS) $(SWIFT_FLAGS)
	FSYNC=on ROOST_TEST_STORE=postgres ROOST_RESTARTS=50 Scripts/with-postgres $(RERUN) --filter RestartTests

deploy-test:
	@Scripts/require sqlite libpq postgres gtk $(SYNC_LIBRARIES)
	swift build --build-tests --disable-xctest $(ALL_TRAITS) $(SWIFT_FLAGS)
	FSYNC=on ROOST_TEST_STORE=postgres ROOST_DEPLOY_ROWS=1000000 Scripts/with-postgres $(RERUN) --filter noSaveFailsWhile

sync-test:
	@Scripts/require sqlite libpq postgres openssl gtk $(SYNC_LIBRARIES)
	swift build --build-tests --disable-xctest $(ALL_TRAITS) $(SWIFT_FLAGS)
	ROOST_TEST_STORE=$(STORE) ROOST_KILLS=200 ROOST_FUZZ_CASES=$(CASES) Scripts/with-postgres $(RERUN) --filter SyncTests
	ROOST_TEST_STORE=$(STORE) ROOST_SYNC_SEED=$(SEED) ROOST_SYNC_SEEDS=$(SYNC_SEEDS) \
		Scripts/with-postgres $(RELEASE_TESTS),Sync,SyncServer $(SWIFT_FLAGS) --filter RandomSyncTests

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

bench-postgres:
	@Scripts/require sqlite libpq postgres
	swift build --package-path Benchmarks --configuration release --traits Postgres --product bench-postgres $(SWIFT_FLAGS)
	FSYNC=on Scripts/with-postgres Benchmarks/.build/release/bench-postgres $(ARGS)

bench-sync:
	@Scripts/require sqlite $(SYNC_LIBRARIES)
	swift build --package-path Benchmarks --configuration release --traits Sync,SyncServer --product bench-sync $(SWIFT_FLAGS)
	Benchmarks/.build/release/bench-sync $(ARGS)

bench-list:
	@Scripts/require sqlite gtk fonts xvfb
	swift build --package-path Benchmarks --configuration release --traits GTK --product bench-list $(SWIFT_FLAGS)
	Benchmarks/.build/release/bench-list $(ARGS)

lint:
	@Scripts/require
	swift format lint --strict --parallel --recursive .

format:
	@Scripts/require
	swift format --in-place --parallel --recursive .
