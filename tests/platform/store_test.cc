// The contract of Store, against SQLite and against a real Redis.
#include <SQLiteCpp/SQLiteCpp.h>

#include <thread>

#include "common/parallel.h"
#include "platform/redis/redis_store.h"
#include "platform/store/sqlite_store.h"
#include "tests/support/cluster/eventually.h"
#include "tests/support/cluster/redis_server.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/status_matchers.h"

namespace diorama {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;

std::vector<std::string> ValuesOf(const absl::StatusOr<Store::Entries>& entries) {
  std::vector<std::string> values;
  for (const StreamEntry& entry : entries.value()) values.push_back(entry.value);
  return values;
}

class StoreContract : public testing::TestWithParam<std::string> {
 protected:
  StoreContract() {
    if (GetParam() == "Redis") redis_.emplace(folder_.path());
    store_ = Open();
  }

  // As another process would.
  std::shared_ptr<Store> Open() const {
    return redis_ ? MakeRedisStore(redis_->Connect()) : MakeSqliteStore(folder_.path() / "a/b");
  }

  bool Commit(const Change& change) { return store_->Commit(change).value(); }

  ScratchFolder folder_;
  std::optional<RedisServer> redis_;
  std::shared_ptr<Store> store_;
};

INSTANTIATE_TEST_SUITE_P(, StoreContract, testing::Values("Sqlite", "Redis"),
                         [](const auto& each) { return each.param; });

TEST_P(StoreContract, KeepsAnyBytesUnderAnyKeyAndTellsEmptyFromAbsent) {
  const std::string odd("a\0 %s\r\n*'\xff", 10);
  ASSERT_TRUE(Commit(Change().Put(odd, odd).Put("empty", "").Put("gone", "x").Delete("gone")));
  EXPECT_THAT(store_->GetMany({odd, "a", "empty", "gone"}).value(),
              ElementsAre(odd, std::nullopt, "", std::nullopt));
  EXPECT_THAT(store_->GetMany({}).value(), IsEmpty());
}

TEST_P(StoreContract, WritesNothingWhenAnExpectationFails) {
  ASSERT_TRUE(Commit(Change().Expect("a", std::nullopt).Put("a", "")));
  EXPECT_FALSE(Commit(Change().Put("b", "1").Append("s", "1").Expect("a", std::nullopt)));
  EXPECT_FALSE(Commit(Change().Expect("a", "").Expect("b", "").Put("b", "1")));
  EXPECT_EQ(store_->Get("b").value(), std::nullopt);
  EXPECT_EQ(store_->Length("s").value(), 0);
  EXPECT_TRUE(Commit(Change().Expect("a", "").Put("b", "1")));
}

TEST_P(StoreContract, WritesNothingWhenAPartOfAChangeIsWrong) {
  EXPECT_THAT(store_->Commit(Change().Put("a", "1").Remove("s", "$")),
              FailsWith(absl::StatusCode::kInvalidArgument, "position"));
  EXPECT_EQ(store_->Get("a").value(), std::nullopt);
}

TEST_P(StoreContract, ExpiresOnlyWhatHasALifetime) {
  Commit(Change().Put("brief", "1", 20ms).Put("renewed", "1", 20ms).Put("renewed", "2"));
  EXPECT_TRUE(Eventually([&] { return !store_->Get("brief").value(); }));
  EXPECT_EQ(store_->Get("renewed").value(), "2");
  EXPECT_TRUE(Commit(Change().Expect("brief", std::nullopt)));
}

TEST_P(StoreContract, LosesNoUpdateWhenSeveralRace) {
  ParallelFor(4, 4, [&](int, int) {
    const std::shared_ptr<Store> own = Open();
    for (int added = 0; added < 10;) {
      const std::optional<std::string> before = own->Get("n").value();
      added +=
          own->Commit(Change().Expect("n", before).Put("n", before.value_or("") + "|")).value();
    }
  });
  EXPECT_EQ(store_->Get("n").value(), std::string(40, '|'));
}

TEST_P(StoreContract, ReadsAStreamInOrderFromAnyEntryEvenARemovedOne) {
  Commit(Change().Append("s", "1").Append("t", "x").Append("s", "2").Append("s", "3").Put("s", ""));
  const Store::Entries first = store_->Read("s", "", 2).value();
  ASSERT_THAT(ValuesOf(first), ElementsAre("1", "2"));
  Commit(Change().Remove("s", first[1].id));
  EXPECT_THAT(ValuesOf(store_->Read("s", first[1].id, 9)), ElementsAre("3"));
  EXPECT_EQ(store_->Length("s").value(), 2);
  Commit(Change().Drop("s"));
  EXPECT_THAT(ValuesOf(store_->Read("s", "", 9)), IsEmpty());
  EXPECT_EQ(store_->Length("t").value(), 1);
  EXPECT_THAT(store_->Read("s", "1-2-3", 9), FailsWith(absl::StatusCode::kInvalidArgument, ""));
}

TEST_P(StoreContract, GivesAnEntryToOneClaimantUntilItsLeaseLapses) {
  EXPECT_THAT(ValuesOf(store_->Claim("q", 2, 1h)), IsEmpty());
  Commit(Change().Append("q", "1").Append("q", "2").Append("q", "3").Append("q", "4"));
  const Store::Entries mine = store_->Claim("q", 3, 1h).value();
  ASSERT_THAT(ValuesOf(mine), ElementsAre("1", "2", "3"));
  EXPECT_THAT(ValuesOf(Open()->Claim("q", 9, 1h)), ElementsAre("4"));

  Commit(Change().Remove("q", mine[0].id).Append("q", "5"));
  const auto start = std::chrono::steady_clock::now();
  std::this_thread::sleep_for(300ms);
  const auto renewed = std::chrono::steady_clock::now();
  const auto lease = std::chrono::floor<std::chrono::milliseconds>(renewed - start);
  ASSERT_THAT(store_->Renew("q", {mine[0].id, mine[1].id}), IsOk());
  auto claimed = ValuesOf(store_->Claim("q", 9, lease));
  // After a stall, the renewed one has lapsed too.
  if (std::chrono::steady_clock::now() - renewed > lease - 10ms) std::erase(claimed, "2");
  EXPECT_THAT(claimed, ElementsAre("3", "4", "5"));
  EXPECT_EQ(store_->Length("q").value(), 4);
}

TEST_P(StoreContract, KeepsWhatWasCommittedThroughARestart) {
  Commit(Change().Put("a", "1").Append("q", "job"));
  ASSERT_THAT(ValuesOf(store_->Claim("q", 1, 1h)), ElementsAre("job"));
  if (redis_) {
    redis_->process().Kill();
    EXPECT_THAT(store_->Get("a"), FailsWith(absl::StatusCode::kUnavailable, "cannot reach Redis"));
    redis_->Restart();
  } else {
    store_ = Open();
  }
  EXPECT_EQ(store_->Get("a").value(), "1");
  EXPECT_THAT(ValuesOf(store_->Claim("q", 1, 0ms)), ElementsAre("job"));
}

TEST(SqliteStore, RefusesAFileOfALaterFormatOrOfNone) {
  const ScratchFolder folder;
  SQLite::Database(folder.path() / "later", SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
      .exec("PRAGMA user_version = 99");
  EXPECT_THAT(MakeSqliteStore(folder.path() / "later")->Get("a"),
              FailsWith(absl::StatusCode::kFailedPrecondition, "format 99"));
  EXPECT_THAT(MakeSqliteStore(folder.Write("junk", std::string(999, 'x')))->Get("a"),
              FailsWith(absl::StatusCode::kDataLoss, "junk"));
}

TEST(RedisStore, RefusesNewWorkWhenFullButLetsWorkBeFinished) {
  const ScratchFolder folder;
  const RedisServer redis(folder.path());
  const std::shared_ptr<Store> store = MakeRedisStore(redis.Connect());
  ASSERT_THAT(store->Commit(Change().Append("q", "job")), IsOk());
  ASSERT_THAT(redis.Connect()->Run({"CONFIG", "SET", "maxmemory", "1"}), IsOk());
  EXPECT_THAT(store->Commit(Change().Append("q", "more")),
              FailsWith(absl::StatusCode::kResourceExhausted, "Redis"));
  const std::string id = store->Claim("q", 1, 1h).value().at(0).id;
  EXPECT_THAT(store->Commit(Change().Remove("q", id).Put("job", "done")), IsOk());
}

TEST(RedisClient, LogsInWithThePasswordThatItsFileHasNowAndNeverQuotesIt) {
  const ScratchFolder folder;
  const RedisServer redis(folder.path());
  ASSERT_THAT(redis.Connect()->Run({"CONFIG", "SET", "requirepass", "p@ss"}), IsOk());
  EXPECT_THAT(redis.Connect()->Run({"DBSIZE"}),
              FailsWith(absl::StatusCode::kPermissionDenied, "--redis-password-file"));
  const auto client = RedisClient::Make(redis.url() + "/2", folder.Write("password", "secret\n"));
  EXPECT_THAT(client.value()->Run({"DBSIZE"}).status().ToString(),
              testing::AllOf(testing::HasSubstr("WRONGPASS"), Not(testing::HasSubstr("secret"))));
  folder.Write("password", "p@ss\r\n");
  EXPECT_THAT(client.value()->Run({"DBSIZE"}), IsOk());
  EXPECT_THAT(RedisClient::Make("redis://:secret@localhost").status().ToString(),
              testing::AllOf(testing::HasSubstr("--redis-password-file"),
                             Not(testing::HasSubstr("secret"))));
}

}  // namespace
}  // namespace diorama
