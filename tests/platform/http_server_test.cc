#include "platform/http/http_server.h"

#include <atomic>
#include <deque>
#include <future>

#include "tests/support/cluster/eventually.h"
#include "tests/support/cluster/loopback.h"
#include "tests/support/status_matchers.h"

namespace diorama {
namespace {

using namespace std::chrono_literals;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

class HttpServerTest : public testing::Test {
 protected:
  HttpResponse Answer(const HttpRequest& request, const HttpStream& stream) {
    if (request.path == "/throw") throw std::runtime_error("a bug");
    if (request.path == "/busy") return ErrorResponse(BusyError("\"busy\"", 1500ms));
    if (request.path == "/wait") {
      stream({.body = "first;"});
      while (!released_ && request.call.Sleep(5ms).ok()) {
      }
      ++ended_;
      stream({.body = "last;"});
      return {};
    }
    return {.body = request.path + "|" + request.Parameter("q") + "|" + request.body + ";"};
  }

  std::atomic<bool> released_ = false;
  std::atomic<int> ended_ = 0;
  std::unique_ptr<HttpServer> server_ =
      *HttpServer::Start({"127.0.0.1"}, std::bind_front(&HttpServerTest::Answer, this));
  const int port_ = server_->address().port;
};

TEST_F(HttpServerTest, AnswersPipelinedChunkedAndAnnouncedRequestsOnOneConnection) {
  const TcpConnection connection(port_);
  connection.Send(
      "GET /a%20b?q=c%2Bd&e HTTP/1.1\r\n\r\n"
      "POST /b HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nhe\r\n3\r\nllo\r\n0\r\n\r\n");
  EXPECT_THAT(connection.Receive(";"), EndsWith("\r\n\r\n/a b|c+d|;"));
  EXPECT_THAT(connection.Receive(";"), EndsWith("/b||hello;"));
  connection.Send("POST /c HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\n");
  EXPECT_THAT(connection.Receive("\r\n\r\n"), StartsWith("HTTP/1.1 100"));
  connection.Send("hi");
  EXPECT_THAT(connection.Receive(";"), EndsWith("/c||hi;"));
}

TEST_F(HttpServerTest, SendsLargeBodiesWholeAndNoneForHead) {
  EXPECT_EQ(Http(port_, "POST /", std::string(kMaxMessageBytes, 'x')).body.size(),
            kMaxMessageBytes + 4);
  const HttpReply head = Http(port_, "HEAD /");
  EXPECT_THAT(head.head, HasSubstr("Content-Length: 4"));
  EXPECT_EQ(head.body, "");
}

TEST_F(HttpServerTest, TurnsErrorsIntoStatusesAndJson) {
  const HttpReply busy = Http(port_, "GET /busy");
  EXPECT_EQ(busy.status, 429);
  EXPECT_THAT(busy.head, HasSubstr("Retry-After: 2"));
  EXPECT_EQ(busy.body, "{\"code\":8,\"message\":\"\\\"busy\\\"\"}\n");
  EXPECT_EQ(Http(port_, "GET /throw").status, 500);
}

TEST_F(HttpServerTest, RefusesMalformedAndOversizedRequestsBeforeTheyHaveArrived) {
  const std::string chunked = "POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {std::string("\0\xff\x16 junk\r\n\r\n", 12), "400"},
      {"POST / HTTP/1.1\r\nContent-Length: -1\r\n\r\n", "400"},
      {"POST / HTTP/1.1\r\nContent-Length: 99999999999\r\n\r\n", "413"},
      {chunked + "FFFFFFFF\r\n", "413"},
      {chunked + "1;" + std::string(100'000, 'x'), "431"},
      {"GET / HTTP/1.1\r\nX: " + std::string(100'000, 'x'), "431"},
  };
  for (const auto& [request, status] : cases) {
    const TcpConnection connection(port_);
    connection.Send(request);
    EXPECT_THAT(connection.Receive(), StartsWith("HTTP/1.1 " + status)) << request.substr(0, 60);
  }
  EXPECT_EQ(Http(port_, "GET /").status, 200);
}

TEST_F(HttpServerTest, ServesOthersPastStalledClientsAndStopsTheStreamsOfThoseWhoLeave) {
  std::deque<TcpConnection> clients;
  for (int i = 0; i < 200; ++i) clients.emplace_back(port_).Send("GET / HT");
  for (int i = 0; i < 50; ++i) {
    clients.emplace_back(port_).Send("GET /wait HTTP/1.1\r\n\r\n");
    ASSERT_THAT(clients.back().Receive(";"), EndsWith("first;"));
  }
  EXPECT_EQ(Http(port_, "GET /").status, 200);
  clients.clear();
  EXPECT_TRUE(Eventually([&] { return ended_ == 50; }));
}

TEST_F(HttpServerTest, FinishesRequestsWhileDraining) {
  const TcpConnection connection(port_);
  connection.Send("GET /wait HTTP/1.1\r\n\r\n");
  connection.Receive(";");
  auto draining = std::async([&] {
    server_->Drain(Clock::now() + 1min);
    server_.reset();
  });
  EXPECT_EQ(draining.wait_for(50ms), std::future_status::timeout);
  released_ = true;
  EXPECT_EQ(connection.Receive(), "last;");
}

TEST_F(HttpServerTest, DoesNotShareItsPort) {
  EXPECT_THAT(HttpServer::Start(server_->address(), {}),
              FailsWith(absl::StatusCode::kUnavailable, "--http"));
}

}  // namespace
}  // namespace diorama
