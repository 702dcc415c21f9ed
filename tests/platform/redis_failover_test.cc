// A real primary and its replica change places under a client.
#include <stdexcept>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "platform/redis/redis_blob_store.h"
#include "platform/redis/redis_store.h"
#include "tests/support/cluster/eventually.h"
#include "tests/support/cluster/loopback.h"
#include "tests/support/cluster/redis_server.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/status_matchers.h"

namespace diorama {
namespace {

std::string Ask(const RedisServer& server, const std::vector<std::string_view>& command) {
  return server.Connect()->Run(command).value().text;
}

void Await(const RedisServer& server, const std::string& line) {
  if (Eventually([&] { return absl::StrContains(Ask(server, {"INFO", "replication"}), line); })) {
    return;
  }
  throw std::runtime_error("Redis never said " + line);
}

class RedisFailover : public testing::Test {
 protected:
  RedisFailover() {
    Ask(primary_, {"CONFIG", "SET", "repl-diskless-sync-delay", "0"});
    Ask(replica_, {"REPLICAOF", "127.0.0.1", absl::StrCat(PortOf(primary_.url()))});
    Await(primary_, "state=online");
  }

  // As Sentinel does to a primary that comes back, but it then hears of no more writes.
  void Demote() {
    Ask(replica_, {"REPLICAOF", "NO", "ONE"});
    Ask(primary_, {"REPLICAOF", "127.0.0.1", absl::StrCat(ReservePorts())});
  }

  void Replicate(const Change& change) {
    ASSERT_TRUE(store_->Commit(change).value());
    ASSERT_TRUE(Eventually([&] { return replica_.Connect()->Run({"DBSIZE"})->number > 0; }));
  }

  ScratchFolder folder_;
  RedisServer primary_{folder_.path() / "primary"};
  RedisServer replica_{folder_.path() / "replica"};
  // The replica is first, so the order does not find the primary.
  std::shared_ptr<Store> store_ = MakeRedisStore(
      *RedisClient::Make(absl::StrCat(replica_.url(), ",127.0.0.1:", PortOf(primary_.url()))));
};

TEST_F(RedisFailover, AWriteThatADemotedPrimaryRefusesGoesToTheNewOneUnnoticed) {
  Replicate(Change().Put("before", "1"));
  Demote();
  EXPECT_THAT(store_->Commit(Change().Put("after", "2")), IsOk());
  EXPECT_EQ(MakeRedisStore(replica_.Connect())->Get("after").value(), "2");
  EXPECT_EQ(store_->Get("before").value(), "1");
}

TEST_F(RedisFailover, AClientThatOnlyReadsLeavesADemotedPrimary) {
  Replicate(Change().Put("version", "old"));
  Demote();
  ASSERT_THAT(MakeRedisStore(replica_.Connect())->Commit(Change().Put("version", "new")), IsOk());
  EXPECT_TRUE(Eventually([&] { return store_->Get("version").value() == "new"; }));
}

TEST_F(RedisFailover, WithNoPrimaryWritesAreUnavailableUntilTheReplicaIsPromoted) {
  Replicate(Change().Append("jobs", "accepted"));
  primary_.process().Kill();
  EXPECT_TRUE(absl::IsUnavailable(store_->Commit(Change().Put("key", "1")).status()));
  EXPECT_THAT(CheckWritable(*replica_.Connect()),
              FailsWith(absl::StatusCode::kUnavailable, "READONLY"));
  Ask(replica_, {"REPLICAOF", "NO", "ONE"});
  EXPECT_EQ(store_->Claim("jobs", 10, std::chrono::seconds(5)).value().at(0).value, "accepted");
}

}  // namespace
}  // namespace diorama
