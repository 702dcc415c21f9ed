#include <future>

#include "platform/telemetry/metrics.h"
#include "services/gateway/jobs/job_records.h"
#include "services/gateway/scenes/served_versions.h"
#include "tests/services/gateway/gateway_fixture.h"

namespace diorama::gateway {
namespace {

using namespace std::chrono_literals;
using absl::StatusCode;
using testing::ElementsAre;
using testing::HasSubstr;

class JobsTest : public GatewayTest {
 protected:
  // By index. A job that is told twice fails the test.
  std::map<int, v1::Job> AwaitBatch(const v1::Batch& batch) {
    std::map<int, v1::Job> jobs;
    const auto add = [&](const v1::Job& job) { return jobs.emplace(job.index(), job).second; };
    EXPECT_THAT(client_->WatchBatch(batch.id(), add), IsOk());
    return jobs;
  }

  std::vector<std::string> ListAll(v1::ListJobsRequest request) {
    std::vector<std::string> ids;
    request.set_page_size(2);
    do {
      const v1::ListJobsReply page = client_->ListJobs(request).value();
      EXPECT_LE(page.jobs_size(), 2);
      for (const v1::Job& job : page.jobs()) ids.push_back(job.id());
      request.set_page_token(page.next_page_token());
    } while (!request.page_token().empty());
    return ids;
  }

  int64_t Unfinished() const {
    int64_t jobs = 0;
    for (const char* queue : kJobQueues) jobs += environment_.store->Length(queue).value();
    return jobs;
  }

  // Changes a stored job while no gateway runs it.
  void Tamper(const std::string& id, const std::function<void(v1::Job&)>& edit) {
    handler_->Drain(Clock::now());
    v1::Job job = ReadJob(*environment_.store, id).value();
    edit(job);
    ASSERT_THAT(environment_.store->Commit(Change().Put(JobKey(id), EncodeRecord(job))), IsOk());
    StartGateway();
  }
};

TEST_F(JobsTest, AJobEndsWithTheSceneThatGenerateGives) {
  const v1::Job job = Submit(Request("held")).value();
  std::vector<v1::Job::State> states;
  const auto follow = [&](const v1::Job& now) {
    if (now.state() != v1::Job::QUEUED) states.push_back(now.state());
    script_.released = !states.empty();
    return true;
  };
  ASSERT_THAT(client_->WatchJob(job.id(), follow), IsOk());
  EXPECT_THAT(states, ElementsAre(v1::Job::RUNNING, v1::Job::DONE));
  EXPECT_EQ(client_->GetJob(job.id()).value().files().scene(),
            client_->Generate(Request("held")).value().files().scene());
  EXPECT_EQ(environment_.store->Length(kJobQueue).value(), 0);
}

TEST_F(JobsTest, AKeyStandsForOnePieceOfWork) {
  const std::string first = Submit(Request("room"), "key").value().id();
  AddWorker("Expander", "v2");
  EXPECT_EQ(Submit(Request("room"), "key").value().id(), first);
  EXPECT_THAT(Submit(Request("hall"), "key"), FailsWith(StatusCode::kAlreadyExists, "key"));
  EXPECT_NE(Submit(Request("room")).value().id(), Submit(Request("room")).value().id());
  EXPECT_EQ(ListAll({}).size(), 3);
}

TEST_F(JobsTest, ABadRequestFailsAloneAndJobsAreListedInOrder) {
  const v1::Batch batch = SubmitBatch({"room", "nowhere", "room"}).value();
  const v1::Batch lone = SubmitBatch({"nowhere"}).value();
  std::map<int, v1::Job> jobs = AwaitBatch(batch);
  EXPECT_EQ(jobs[0].state(), v1::Job::DONE);
  EXPECT_EQ(jobs[1].error().message(), "no such place");
  EXPECT_EQ(jobs[2].state(), v1::Job::DONE);
  EXPECT_EQ(AwaitBatch(lone)[0].state(), v1::Job::FAILED);

  const std::string last = JobId(lone.id(), 0);
  EXPECT_THAT(ListAll({}), ElementsAre(jobs[0].id(), jobs[1].id(), jobs[2].id(), last));
  v1::ListJobsRequest filter;
  filter.set_state(v1::Job::FAILED);
  EXPECT_THAT(ListAll(filter), ElementsAre(jobs[1].id(), last));
  filter.set_batch(batch.id());
  EXPECT_THAT(ListAll(filter), ElementsAre(jobs[1].id()));
  v1::ListJobsRequest search;
  search.set_words(" WHERE no");
  EXPECT_THAT(ListAll(search), ElementsAre(jobs[1].id(), last));
  search.set_words("no room");
  EXPECT_THAT(ListAll(search), ElementsAre());
  search.set_words(std::string(201, 'x'));
  EXPECT_THAT(client_->ListJobs(search), FailsWith(StatusCode::kInvalidArgument, "200 bytes"));
  filter.set_page_token("(-.x");
  EXPECT_THAT(client_->ListJobs(filter), FailsWith(StatusCode::kInvalidArgument, "page_token"));
}

TEST_F(JobsTest, AStoryOfTheLargestFilesIsAcceptedAndFoundByItsName) {
  v1::GenerateRequest request;
  v1::StagedStory& story = *request.mutable_scene()->mutable_story();
  story.set_domain(std::string(kMaxRequestBytes, ' '));
  story.set_problem("(define (PROBLEM Lost-Crown)" + std::string(kMaxRequestBytes - 100, ' '));
  const absl::StatusOr<v1::Job> job = Submit(request);
  ASSERT_TRUE(job.ok()) << job.status();
  v1::ListJobsRequest search;
  search.set_words("crown");
  EXPECT_THAT(ListAll(search), ElementsAre(job->id()));
  search.set_words("define");
  EXPECT_THAT(ListAll(search), ElementsAre());
}

TEST_F(JobsTest, CancellingStopsTheWorkerAndLeavesEndedJobsAlone) {
  const v1::Job done = client_->AwaitJob(Submit(Request("room")).value().id()).value();
  EXPECT_EQ(client_->CancelJob(done.id()).value().state(), v1::Job::DONE);
  const v1::Batch batch = SubmitBatch(std::vector<std::string>(20, "held")).value();
  EXPECT_TRUE(Eventually([&] { return script_.expansions >= 2; }));
  ASSERT_THAT(client_->CancelBatch(batch.id()), IsOk());
  EXPECT_THAT(
      AwaitBatch(batch),
      testing::AllOf(testing::SizeIs(20),
                     testing::Each(testing::Pair(
                         testing::_, testing::Property(&v1::Job::state, v1::Job::CANCELLED)))));
  EXPECT_TRUE(
      Eventually([&] { return script_.stops == script_.expansions - 1 && Unfinished() == 0; }));
  EXPECT_THAT(client_->CancelJob("none"), FailsWith(StatusCode::kNotFound, "none"));
}

TEST_F(JobsTest, AFullQueueRefusesNewWorkWithAHintButKnowsWhatItHas) {
  options_.max_jobs = 2;
  StartGateway();
  const v1::Batch batch = SubmitBatch({"held", "held"}, "key").value();
  EXPECT_GT(RetryAfter(Submit(Request("room")).status()), 0ms);
  EXPECT_THAT(SubmitBatch({"held", "held"}, "key"), IsOk());
  EXPECT_THAT(SubmitBatch({"a", "b", "c"}), FailsWith(StatusCode::kInvalidArgument, "split"));
  EXPECT_THAT(SubmitBatch({}), FailsWith(StatusCode::kInvalidArgument, "1 to 10000"));
  script_.released = true;
  EXPECT_THAT(PersistFor(0s, [&] { return Submit(Request("room")); }), IsOk());
}

TEST_F(JobsTest, AJobKeepsTheVersionsThatItWasAcceptedWith) {
  const v1::Batch batch = SubmitBatch({"held", "room", "room"}).value();
  AddWorker("Expander", "v2");
  script_.released = true;
  for (const auto& [index, job] : AwaitBatch(batch)) {
    EXPECT_EQ(client_->GetScene(job.files().scene()).value().place().name(), "v1");
  }
}

TEST_F(JobsTest, JobsAreAcceptedWithoutWorkersAndShowAsTheirBacklog) {
  ASSERT_THAT(client_->GetVersions(), IsOk());
  workers_["Expander"].clear();
  StartGateway();
  const v1::Batch batch = SubmitBatch(std::vector<std::string>(30, "room")).value();
  EXPECT_TRUE(Eventually([&] {
    handler_->UpdateGauges();
    return MetricsText().find("diorama_backlog{service=\"Expander\"} 30\n") != std::string::npos;
  }));
  AddWorker("Expander");
  EXPECT_EQ(AwaitBatch(batch).at(29).state(), v1::Job::DONE);
}

TEST_F(JobsTest, AFailureThatMayPassIsTriedAgainAFewTimes) {
  script_.hiccups = 2;
  EXPECT_EQ(client_->AwaitJob(Submit(Request("room", 1))->id())->state(), v1::Job::DONE);
  script_.hiccups = 3;
  EXPECT_EQ(client_->AwaitJob(Submit(Request("room", 2))->id())->error().message(), "a hiccup");
}

TEST_F(JobsTest, FinishedJobsAndTheirKeysExpireAndAcceptedOnesNever) {
  options_.retention = 100ms;
  StartGateway();
  const v1::Batch finished = SubmitBatch({"room", "room"}, "key").value();
  EXPECT_TRUE(Eventually([&] { return script_.placements == 2; }));
  const v1::Job waiting = Submit(Request("held")).value();
  EXPECT_TRUE(Eventually([&] { return !ReadBatch(*environment_.store, finished.id()).ok(); }));
  std::this_thread::sleep_for(3 * options_.retention);
  EXPECT_EQ(environment_.store->Length(EndedStream(finished.id())).value(), 0);
  EXPECT_THAT(ListAll({}), ElementsAre(waiting.id()));
  EXPECT_THAT(Submit(Request("other work"), "key"), IsOk());
}

TEST_F(JobsTest, AGatewayThatStopsEndsWatchesAndLeavesItsJobsToTheNext) {
  const std::string id = Submit(Request("held")).value().id();
  auto watching = std::async(std::launch::async, [&] { return client_->AwaitJob(id); });
  EXPECT_TRUE(Eventually([&] { return script_.expansions == 1; }));
  handler_->Drain(Clock::now());
  EXPECT_THAT(watching.get(), FailsWith(StatusCode::kUnavailable, "stopping"));
  script_.released = true;
  StartGateway();
  const v1::Job job = client_->AwaitJob(id).value();
  EXPECT_EQ(job.state(), v1::Job::DONE);
  EXPECT_EQ(job.attempts(), 1);
}

TEST_F(JobsTest, AJobThatKeepsKillingGatewaysFails) {
  const std::string id = Submit(Request("held")).value().id();
  Tamper(id, [](v1::Job& job) { job.set_attempts(10); });
  EXPECT_THAT(client_->AwaitJob(id).value().error().message(), HasSubstr("10 gateways died"));
}

TEST_F(JobsTest, AJobThatWaitedAcrossAnUpgradeIsMadeByThisReleaseAndRecordsThat) {
  const v1::Versions ours = client_->GetVersions().value();
  AddWorker("Assets", "newer");
  for (const char* release : {"0.0.9", "99.0.0"}) {
    // Only a later release's job waits, for a gateway of its own.
    options_.bus.version_wait = release[0] == '0' ? 1h : 1ms;
    script_.released = false;
    const std::string id = Submit(Request("held", release[0])).value().id();
    v1::Versions old = ours;
    old.set_generator(release);
    old.set_knowledge("gone");
    Tamper(id, [&](v1::Job& job) { *job.mutable_request()->mutable_versions() = old; });
    script_.released = true;
    const v1::Job job = client_->AwaitJob(id).value();
    ASSERT_EQ(job.state(), v1::Job::DONE) << job.error().message();
    EXPECT_EQ(job.accepted_versions().DebugString(), old.DebugString());
    // It keeps its library, which is still served.
    EXPECT_EQ(job.request().versions().DebugString(), ours.DebugString());
    EXPECT_EQ(client_->GetScene(job.files().scene())->versions().DebugString(), ours.DebugString());
  }
}

TEST_F(JobsTest, AJobWhoseKnowledgeHasGoneWithItsWorkersGetsTheCurrentOne) {
  workers_.clear();
  handler_->Drain(Clock::now());
  options_.bus.version_wait = 1ms;
  const auto old_broker =
      std::exchange(broker_, *bus::Broker::Start("tcp://127.0.0.1:0", options_.bus));
  for (const char* service : kPipelineServices) AddWorker(service);
  StartGateway();
  const std::string id = Submit(Request("held")).value().id();
  Tamper(id, [](v1::Job& job) { job.mutable_request()->mutable_versions()->set_knowledge("v0"); });
  script_.released = true;
  const v1::Job job = client_->AwaitJob(id).value();
  EXPECT_EQ(job.state(), v1::Job::DONE) << job.error().message();
  EXPECT_EQ(job.accepted_versions().knowledge(), "v0");
  EXPECT_EQ(job.request().versions().knowledge(), "v1");
}

TEST_F(JobsTest, OthersEndWhileABatchThatCameFirstHoldsItsWorkers) {
  SubmitBatch(std::vector<std::string>(100, "held")).value();
  EXPECT_TRUE(Eventually([&] { return script_.expansions > 0; }));
  EXPECT_EQ(client_->AwaitJob(Submit(Request("room"))->id())->state(), v1::Job::DONE);
  EXPECT_EQ(AwaitBatch(SubmitBatch({"hall", "hall", "hall"}).value()).at(2).state(), v1::Job::DONE);
  EXPECT_THAT(client_->Generate(Request("den")), IsOk());
  EXPECT_EQ(Unfinished(), 100);
}

TEST_F(JobsTest, LoneJobsWithOneRequestIdShareTheWorkersAsABatchDoes) {
  for (int seed = 0; seed < 30; ++seed) {
    v1::SubmitJobRequest submission;
    *submission.mutable_request() = Request("held", seed);
    ASSERT_THAT(client_->SubmitJob(submission, {.trace = {.request_id = "run"}}), IsOk());
  }
  EXPECT_EQ(client_->AwaitJob(Submit(Request("room"))->id())->state(), v1::Job::DONE);
  EXPECT_EQ(Unfinished(), 30);
}

}  // namespace
}  // namespace diorama::gateway
