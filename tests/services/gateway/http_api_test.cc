#include "platform/json/json.h"
#include "tests/services/gateway/gateway_fixture.h"
#include "tests/support/cluster/loopback.h"

namespace diorama::gateway {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class HttpApiTest : public GatewayTest {
 protected:
  template <typename Message>
  Message Ask(const std::string& request, const std::string& body = "",
              const std::string& headers = "") {
    const HttpReply reply = Http(http_port(), request, body, headers);
    Message message;
    EXPECT_THAT(FromJson(reply.body, request, message), IsOk()) << reply.body;
    return message;
  }
};

TEST_F(HttpApiTest, PostingAPromptAnswersWithWhatSceneJsonHolds) {
  const HttpReply reply = Http(http_port(), "POST /v1/scenes", R"({"prompt": "room", "seed": 1})");
  const v1::GenerateReply same = client_->Generate(Request("room", 1)).value();
  EXPECT_EQ(reply.body, ToJson(same.scene()));
  EXPECT_THAT(reply.head, HasSubstr("Content-Location: /v1/scenes/" + same.files().scene()));
  EXPECT_EQ(Http(http_port(), "GET /v1/scenes/" + same.files().scene()).body, reply.body);
}

TEST_F(HttpApiTest, FilesHaveTheirTypesAndCanBeCachedForEver) {
  const auto reply = Ask<v1::GenerateReply>(
      "POST /v1/generate", R"({"scene": {"prompt": "room"}, "glb": true, "picture": true})");
  const HttpReply glb = Http(http_port(), "GET /v1/blobs/" + reply.files().glb());
  EXPECT_EQ(glb.body.size(), kScriptedGlbBytes);
  EXPECT_THAT(glb.head, testing::AllOf(HasSubstr("model/gltf-binary"), HasSubstr("immutable")));
  const std::string picture = "GET /v1/blobs/" + reply.files().picture();
  EXPECT_THAT(Http(http_port(), picture).head, HasSubstr("image/png"));
  EXPECT_EQ(Http(http_port(), picture, "", "If-None-Match: \"" + reply.files().picture() + "\"\r\n")
                .status,
            304);
  ExpireBlobs();
  EXPECT_EQ(Http(http_port(), "POST /v1/models", ToJson(reply.scene().models(0))).body,
            "glTF chair");
}

TEST_F(HttpApiTest, ProgressIsAStreamOfEventsThatCanEndInAnError) {
  const HttpReply made =
      Http(http_port(), "POST /v1/generate/events", R"({"scene": {"prompt": "room"}})");
  EXPECT_THAT(made.head, HasSubstr("text/event-stream"));
  EXPECT_THAT(made.body, StartsWith("data: {\"step\":\"expand\"}\n\n"));
  EXPECT_THAT(made.body, HasSubstr("\n\ndata: {\"reply\":"));
  EXPECT_THAT(
      Http(http_port(), "POST /v1/generate/events", R"({"scene": {"prompt": "nowhere"}})").body,
      testing::EndsWith("event: error\ndata: {\"code\":5,\"message\":\"no such place\"}\n\n"));
}

TEST_F(HttpApiTest, JobsAreSubmittedListedCancelledAndWatched) {
  const std::string body = R"({"request": {"scene": {"prompt": "held"}}})";
  const std::string id = Ask<v1::Job>("POST /v1/jobs", body, "Idempotency-Key: k\r\n").id();
  EXPECT_EQ(Submit(Request("held"), "k").value().id(), id);
  const auto batch =
      Ask<v1::Batch>("POST /v1/batches", R"({"requests": [{"scene": {"prompt": "held"}}]})");
  EXPECT_EQ(Ask<v1::Job>("POST /v1/jobs/" + id + "/cancel").state(), v1::Job::CANCELLED);
  EXPECT_EQ(Ask<v1::Job>("GET /v1/jobs/" + id).state(), v1::Job::CANCELLED);
  EXPECT_EQ(Ask<v1::ListJobsReply>("GET /v1/jobs?state=cancelled&page_size=5").jobs_size(), 1);
  EXPECT_EQ(Ask<v1::Batch>("POST /v1/batches/" + batch.id() + "/cancel").size(), 1);
  for (const std::string& path : {"jobs/" + id, "batches/" + batch.id()}) {
    EXPECT_THAT(Http(http_port(), "GET /v1/" + path + "/events").body, HasSubstr("CANCELLED"));
  }
  EXPECT_EQ(Ask<v1::Versions>("GET /v1/versions").library(), "v1");
}

TEST_F(HttpApiTest, BatchesAreListedOldestFirstAPageAtATime) {
  std::vector<std::string> submitted;
  for (int i = 0; i < 3; ++i) submitted.push_back(Submit(Request("room", i)).value().batch());
  const auto first = Ask<v1::ListBatchesReply>("GET /v1/batches?page_size=2");
  const auto rest =
      Ask<v1::ListBatchesReply>("GET /v1/batches?page_token=" + first.next_page_token());
  ASSERT_EQ(first.batches_size(), 2);
  ASSERT_EQ(rest.batches_size(), 1);
  EXPECT_THAT(submitted, testing::ElementsAre(first.batches(0).id(), first.batches(1).id(),
                                              rest.batches(0).id()));
  EXPECT_EQ(rest.next_page_token(), "");
  EXPECT_EQ(Http(http_port(), "GET /v1/batches?page_token=x").status, 400);
}

TEST_F(HttpApiTest, AClientThatLeavesStopsItsWorker) {
  std::optional<TcpConnection> connection(http_port());
  connection->Send("POST /v1/scenes HTTP/1.1\r\nContent-Length: 17\r\n\r\n{\"prompt\":\"held\"}");
  ASSERT_TRUE(Eventually([&] { return script_.expansions == 1; }));
  connection.reset();
  EXPECT_TRUE(Eventually([&] { return script_.stops == 1; }));
}

TEST_F(HttpApiTest, EachErrorHasItsStatusAndSaysWhatIsWrong) {
  const std::vector<std::tuple<std::string, std::string, int, std::string>> cases = {
      {"POST /v1/scenes", R"({"promt": "room"})", 400, "promt"},
      {"POST /v1/scenes", R"({"prompt": "room", "seed": -1})", 400, "seed"},
      {"POST /v1/scenes", "", 400, "body"},
      {"POST /v1/scenes", "\x89PNG\xff", 400, "body"},
      {"POST /v1/scenes", "{\"room\":" + std::string(100'000, '['), 400, "body"},
      {"POST /v1/scenes", R"({"prompt": "nowhere"})", 404, "no such place"},
      {"POST /v1/scenes?timeout_ms=50", R"({"prompt": "held"})", 504, "deadline"},
      {"POST /v1/scenes?timeout_ms=soon", "{}", 400, "timeout_ms"},
      {"GET /v1/scenes", "", 405, "POST"},
      {"GET /v1/jobs?%ff=1", "", 400, "query"},
      {"GET /v1/jobs/%ff%00", "", 404, "no job"},
      {"GET /v1/jobs/none/events", "", 404, "no job"},
      {"GET /v1/blobs/..", "", 400, "hash"},
      {"GET /v1/blobs/..%2Fstore.sqlite", "", 404, "no such path"},
  };
  for (const auto& [request, body, status, words] : cases) {
    EXPECT_EQ(Http(http_port(), request, body).status, status) << request;
    EXPECT_THAT(Ask<v1::Error>(request, body).message(), HasSubstr(words)) << request;
  }
}

}  // namespace
}  // namespace diorama::gateway
