// Kills each part of a cluster while it works. The long form is
//
//   cluster_test --gtest_filter='Faults.*' --jobs=500
#include <csignal>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "embedded/embedded_services.h"
#include "pipeline/pipeline.h"
#include "platform/blobs/content_hash.h"
#include "platform/redis/redis_store.h"
#include "services/gateway/client/client.h"
#include "services/gateway/jobs/job_records.h"
#include "tests/support/cluster/eventually.h"
#include "tests/support/cluster/local_cluster.h"
#include "tests/support/cluster/loopback.h"
#include "tests/support/status_matchers.h"

namespace diorama {
namespace {

using namespace std::chrono_literals;
using gateway::Client;
using gateway::PersistFor;

constexpr int kGateways = 2;
constexpr int kMostJobsAFault = 16;
constexpr auto kPatience = 60s;

int JobsToRun() {
  int jobs = 16;
  for (const std::string& argument : testing::internal::GetArgvs()) {
    if (absl::string_view value = argument; absl::ConsumePrefix(&value, "--jobs=")) {
      EXPECT_TRUE(absl::SimpleAtoi(value, &jobs)) << argument;
    }
  }
  return jobs;
}

// Each fault strikes a process that is known to hold work.
class Faults : public testing::Test {
 protected:
  void KillWorker(const std::string& service) {
    Process& worker = cluster_.worker(service);
    worker.Freeze();
    SubmitMore();
    EXPECT_TRUE(Eventually([&] { return Holds(service); })) << service;
    worker.Kill();
    worker.Start();
  }

  void FreezeWorker() {
    const double lost = Total("diorama_workers_lost_total");
    cluster_.worker("placer").Freeze();
    SubmitMore();
    EXPECT_TRUE(Eventually([&] { return Total("diorama_workers_lost_total") > lost; }));
    Process& relief = cluster_.AddWorker("placer");
    AwaitQueue();
    cluster_.worker("placer").Signal(SIGCONT);
    relief.Kill();
  }

  // It is started again only when the other has finished its jobs.
  void KillGateway() {
    cluster_.worker("expander").Freeze();
    SubmitMore();
    int victim = 0;
    EXPECT_TRUE(Eventually([&] {
      victim = (victim + 1) % kGateways;
      return Metric(cluster_.http_port(victim), "diorama_tasks_running{") > 0 ||
             Metric(cluster_.http_port(victim), "diorama_tasks_waiting{") > 0;
    }));
    cluster_.gateway(victim).Kill();
    cluster_.worker("expander").Signal(SIGCONT);
    AwaitQueue();
    cluster_.gateway(victim).Start();
  }

  void KillRedis() {
    SubmitMore();
    cluster_.redis().process().Kill();
    std::this_thread::sleep_for(500ms);  // The jobs that run meet its absence.
    cluster_.redis().Restart();
  }

  bool Holds(std::string service) const {
    service[0] = static_cast<char>(std::toupper(service[0]));
    const std::string labels = "{lane=\"batch\",service=\"" + service;
    return Total("diorama_tasks_running" + labels) + Total("diorama_tasks_waiting" + labels) > 0;
  }

  double Total(const std::string& metric) const {
    return Metric(cluster_.http_port(0), metric) + Metric(cluster_.http_port(1), metric);
  }

  void AwaitQueue() const {
    const auto is_empty = [&](const char* queue) { return store_->Length(queue).value_or(1) == 0; };
    ASSERT_TRUE(Eventually([&] { return std::ranges::all_of(gateway::kJobQueues, is_empty); }))
        << cluster_.Logs();
  }

  // The next fault's share of the jobs, to each gateway with the same key.
  void SubmitMore() {
    v1::SubmitBatchRequest submission;
    submission.set_idempotency_key(absl::StrCat(batches_.size()));
    for (int count = (jobs_ - submitted_) / faults_left_--; count > 0; --count) {
      v1::GenerateRequest& request = *submission.add_requests();
      request.mutable_scene()->set_prompt(submitted_ % 2 == 0 ? "bedroom" : "office");
      request.mutable_scene()->set_seed(submitted_++);
      request.mutable_scene()->set_restarts(4);
      request.set_glb(submission.requests_size() % 4 == 1);
    }
    const int first = static_cast<int>(batches_.size()) % kGateways;
    batches_.push_back(
        PersistFor(kPatience, [&] { return To(first).SubmitBatch(submission); }).value());
    EXPECT_EQ(
        PersistFor(kPatience, [&] { return To(1 - first).SubmitBatch(submission); }).value().id(),
        batches_.back().id());
  }

  Client To(int gateway) const { return *Client::To(cluster_.grpc_address(gateway)); }

  void ExpectEmbeddedBytes(const v1::Job& job, const Client& client) {
    ASSERT_EQ(job.state(), v1::Job::DONE) << job.DebugString() << cluster_.Logs();
    v1::RenderRequest expected;
    expected.set_glb(job.request().glb());
    *expected.mutable_scene() =
        pipeline::GenerateScene(job.request().scene(), embedded_.Versions().value(), embedded_)
            .value();
    EXPECT_EQ(ContentHash(client.GetScene(job.files().scene()).value().SerializeAsString()),
              ContentHash(expected.scene().SerializeAsString()));
    EXPECT_EQ(job.files().glb(), pipeline::RenderScene(expected, embedded_).value().glb());
    if (job.request().glb()) {
      EXPECT_THAT(client.GetBlob(job.files().glb()), IsOk());
    }
  }

  LocalCluster cluster_{{.gateways = kGateways,
                         .gateway_flags = {"--failure-timeout", "1"},
                         .worker_flags = {"--batch-nice", "0"}}};
  const std::shared_ptr<Store> store_ = MakeRedisStore(cluster_.redis().Connect());
  ScratchFolder home_;
  embedded::EmbeddedServices embedded_{home_.AsHome()};
  const int jobs_ = JobsToRun();
  int submitted_ = 0;
  int faults_left_ = 0;
  std::vector<v1::Batch> batches_;
};

TEST_F(Faults, EveryAcknowledgedJobEndsExactlyOnceWithTheEmbeddedBytes) {
  std::vector<std::function<void()>> faults = {[&] { KillGateway(); }, [&] { FreezeWorker(); },
                                               [&] { KillRedis(); }};
  for (const std::string& service : LocalCluster::kServices) {
    if (service == "mediator") continue;  // No scene passes through it: see sessions_test.cc.
    faults.emplace_back([&] { KillWorker(service); });
  }
  const int a_round = kMostJobsAFault * static_cast<int>(faults.size());
  const int rounds = (jobs_ + a_round - 1) / a_round;
  faults_left_ = rounds * static_cast<int>(faults.size());
  ASSERT_GE(jobs_, 2 * faults_left_);
  for (int round = 0; round < rounds; ++round) {
    for (const auto& fault : faults) {
      cluster_.AwaitWorkers(static_cast<int>(LocalCluster::kServices.size()));
      fault();
    }
  }
  AwaitQueue();

  const Client client = To(0);
  std::set<std::string> ended;
  int taken_over = 0;
  for (const v1::Batch& batch : batches_) {
    const auto check = [&](const v1::Job& job) {
      ExpectEmbeddedBytes(job, client);
      taken_over += job.attempts() > 1 ? 1 : 0;
      return ended.insert(job.id()).second;
    };
    EXPECT_THAT(client.WatchBatch(batch.id(), check), IsOk());
    EXPECT_EQ(store_->Length(gateway::EndedStream(batch.id())).value(), batch.size());
  }
  EXPECT_EQ(ended.size(), jobs_);
  EXPECT_EQ(store_->Length(gateway::kBatchLog).value(), batches_.size());
  EXPECT_GE(taken_over, rounds);
  std::cout << ended.size() << " jobs ended through " << batches_.size() << " faults; "
            << taken_over << " were taken over\n";
}

}  // namespace
}  // namespace diorama
