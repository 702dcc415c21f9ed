// The only file that includes Boost, which is slow to compile.
#include "platform/http/http_server.h"

// Boost 1.74 needs <utility> first.
// clang-format off
#include <tuple>
#include <utility>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
// clang-format on

#include <array>
#include <atomic>
#include <future>
#include <optional>
#include <set>
#include <thread>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "common/status.h"
#include "platform/http/tls.h"
#include "platform/rpc/caller.h"
#include "platform/rpc/thread_pool.h"

namespace diorama {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using Progress = TlsSession::Progress;
using ErrorCode = boost::system::error_code;

constexpr size_t kMaxConnections = 10'000;
constexpr int kMaxHandlers = 1024;
// JSON is longer than the message that it stands for, and the largest building must be editable.
constexpr size_t kMaxBodyBytes = 2 * kMaxMessageBytes;
constexpr uint32_t kMaxHeaderBytes = 16 << 10;
// Of all requests that are still arriving, as nobody has shown a token yet. Past it, only small
// ones are taken.
constexpr size_t kMaxArrivingBytes = size_t{256} << 20;
constexpr size_t kSmallRequestBytes = size_t{64} << 10;
// For a request to arrive whole, from the end of the one before, and for a client to read on.
constexpr auto kPatience = std::chrono::seconds(75);
// To close while a client is still sending would reset the connection and lose our answer.
constexpr auto kLinger = std::chrono::seconds(2);

class Connection;

// What connections share. All but `threads` and the atomics belong to the thread that runs `io`.
struct Shared {
  HttpHandler handler;
  std::optional<TlsIdentity> tls;
  std::set<Connection*> connections;
  size_t arriving_bytes = 0;
  std::atomic<int> unanswered = 0;
  std::atomic<bool> draining = false;
  std::array<char, 65536> scratch;
  asio::io_context io{1};
  std::optional<ThreadPool> threads{kMaxHandlers};
};

std::string HeadOf(const HttpResponse& response, const std::string& framing, bool keep_alive) {
  const auto reason = http::obsolete_reason(http::int_to_status(response.status));
  std::string head = absl::StrCat("HTTP/1.1 ", response.status, " ", std::string(reason), "\r\n");
  for (const auto& [name, value] : response.headers)
    absl::StrAppend(&head, name, ": ", value, "\r\n");
  absl::StrAppend(&head, "Content-Type: ", response.content_type,
                  "\r\nX-Content-Type-Options: nosniff\r\n", "X-Frame-Options: SAMEORIGIN\r\n",
                  framing, "Connection: ", keep_alive ? "keep-alive" : "close", "\r\n\r\n");
  return head;
}

std::string Whole(const HttpResponse& response, bool keep_alive, bool with_body) {
  const bool may_have_body = response.status != 304;
  const std::string length = absl::StrCat("Content-Length: ", response.body.size(), "\r\n");
  return absl::StrCat(HeadOf(response, may_have_body ? length : "", keep_alive),
                      with_body ? absl::string_view(response.body) : "");
}

HttpResponse Refusal(const ErrorCode& error) {
  if (error == http::error::buffer_overflow) {
    return ErrorResponse(
        BusyError("too many large requests are arriving; try again soon", std::chrono::seconds(1)));
  }
  if (error == http::error::body_limit) {
    return ErrorResponse(413, Invalid("the body is over the limit of ", kMaxBodyBytes, " bytes"));
  }
  return ErrorResponse(error == http::error::header_limit ? 431 : 400,
                       Invalid("not valid HTTP: " + error.message()));
}

class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(tcp::socket socket, Shared& shared)
      : socket_(std::move(socket)), timer_(shared.io), shared_(shared) {
    ErrorCode ignored;
    std::ignore = socket_.set_option(tcp::no_delay(true), ignored);
    std::ignore = socket_.non_blocking(true, ignored);
    peer_ = socket_.remote_endpoint(ignored).address().to_string();
    if (shared.tls) tls_ = shared.tls->Accept(socket_.native_handle());
    shared_.connections.insert(this);
  }

  void AwaitRequest() {
    parser_.emplace();
    parser_->header_limit(kMaxHeaderBytes);
    parser_->body_limit(kMaxBodyBytes);
    CloseAfter(kPatience);
    Parse();
    if (!std::exchange(reading_, true)) Read();
  }

  void Close() {
    stop_.request_stop();
    shared_.connections.erase(this);
    shared_.arriving_bytes -= std::exchange(arrived_bytes_, 0);
    timer_.cancel();
    ErrorCode ignored;
    std::ignore = socket_.close(ignored);
  }

 private:
  // It goes on while a handler runs, which is how a client that leaves is noticed.
  void Read(tcp::socket::wait_type until = tcp::socket::wait_read) {
    socket_.async_wait(until, [this, self = shared_from_this()](ErrorCode error) {
      const Progress read = error ? Progress{Progress::kClosed} : ReadSome();
      if (read.outcome == Progress::kClosed) return Close();
      if (read.outcome == Progress::kAwaitsWritable) return Read(tcp::socket::wait_write);
      if (!closing_) input_.append(shared_.scratch.data(), read.bytes);
      if (parser_) Parse();
      reading_ = parser_ || input_.size() <= kMaxHeaderBytes;
      if (reading_) Read();
    });
  }

  // Once the socket is closed its number may be another's, so TLS must not touch it.
  Progress ReadSome() {
    if (tls_ && socket_.is_open()) return tls_->Read(shared_.scratch);
    ErrorCode error;
    const size_t count = socket_.read_some(asio::buffer(shared_.scratch), error);
    if (error == asio::error::would_block) return {Progress::kAwaitsReadable};
    return {error ? Progress::kClosed : Progress::kMoved, count};
  }

  Progress WriteSome(std::string_view bytes) {
    if (tls_ && socket_.is_open()) return tls_->Write(bytes);
    ErrorCode error;
    const size_t count = socket_.write_some(asio::buffer(bytes.data(), bytes.size()), error);
    if (error == asio::error::would_block) return {Progress::kAwaitsWritable};
    return {error ? Progress::kClosed : Progress::kMoved, count};
  }

  void Parse() {
    ErrorCode error;
    size_t used = 0;
    while (used < input_.size() && !error && !parser_->is_done()) {
      const bool had_header = parser_->is_header_done();
      used += parser_->put(asio::buffer(input_) + used, error);
      if (!error && !had_header && parser_->is_header_done() &&
          absl::AsciiStrToLower(std::string(parser_->get()[http::field::expect])) ==
              "100-continue") {
        WriteSome("HTTP/1.1 100 Continue\r\n\r\n");
      }
    }
    input_.erase(0, used);
    if (error == http::error::need_more) {
      // A chunk's header has no limit of its own.
      error = input_.size() > 2 * kMaxHeaderBytes ? http::error::header_limit : ErrorCode();
    }
    arrived_bytes_ += used;
    shared_.arriving_bytes += used;
    if (shared_.arriving_bytes > kMaxArrivingBytes && arrived_bytes_ > kSmallRequestBytes) {
      error = http::error::buffer_overflow;
    }
    if (!error && !parser_->is_done()) return;
    shared_.arriving_bytes -= std::exchange(arrived_bytes_, 0);
    http::request<http::string_body> message = parser_->release();
    parser_.reset();
    timer_.cancel();
    ++shared_.unanswered;
    if (error) return Finish(Whole(Refusal(error), false, true), false);
    shared_.threads->Run([self = shared_from_this(), message = std::move(message)]() mutable {
      Connection& connection = *self;
      connection.Answer(std::move(message), std::move(self));
    });
  }

  // On a handler's thread.
  void Answer(http::request<http::string_body> message, std::shared_ptr<Connection> self) {
    HttpRequest request{.method = std::string(message.method_string()),
                        .body = std::move(message.body()),
                        .call = {.stop = stop_.get_token()}};
    request.SetTarget(std::string(message.target()));
    for (const auto& field : message) {
      // Lines of one name are one list, so that a client's own cannot hide a proxy's.
      const std::string name = absl::AsciiStrToLower(std::string(field.name_string()));
      std::string& value = request.headers[name];
      if (!value.empty()) value += name == "cookie" ? "; " : ", ";
      value += std::string(field.value());
    }
    Introduce({.address = peer_, .encrypted = tls_.has_value(), .headers = request.headers},
              request.call);
    const auto with_reply_headers = [&](HttpResponse response) {
      const auto& more = request.call.caller->reply_headers;
      response.headers.insert(response.headers.end(), more.begin(), more.end());
      return response;
    };
    const bool with_body = request.method != "HEAD";
    bool streamed = false;
    // A stream ends with its connection, which every version of HTTP understands.
    const HttpStream stream = [&](const HttpResponse& part) {
      const std::string head =
          std::exchange(streamed, true) ? "" : HeadOf(with_reply_headers(part), "", false);
      return WriteAndWait(with_body ? head + part.body : head) && with_body;
    };
    HttpResponse response;
    try {
      response = shared_.handler(request, stream);
    } catch (const std::exception& error) {
      response = ErrorResponse(absl::InternalError(error.what()));
    }
    const bool keep_alive = message.keep_alive() && !streamed && !shared_.draining;
    std::string bytes =
        streamed ? "" : Whole(with_reply_headers(std::move(response)), keep_alive, with_body);
    asio::post(shared_.io, [self = std::move(self), bytes = std::move(bytes),
                            keep_alive]() mutable { self->Finish(std::move(bytes), keep_alive); });
  }

  bool WriteAndWait(std::string bytes) {
    const auto written = std::make_shared<std::promise<bool>>();
    asio::post(shared_.io,
               [&] { Write(std::move(bytes), 0, [written](bool ok) { written->set_value(ok); }); });
    return written->get_future().get();
  }

  void Finish(std::string bytes, bool keep_alive) {
    Write(std::move(bytes), 0, [this, keep_alive](bool ok) {
      --shared_.unanswered;
      if (!ok) return;
      if (keep_alive) return AwaitRequest();
      closing_ = true;
      if (tls_) tls_->Finish();
      ErrorCode ignored;
      std::ignore = socket_.shutdown(tcp::socket::shutdown_send, ignored);
      CloseAfter(kLinger);
    });
  }

  void Write(std::string bytes, size_t sent, std::function<void(bool ok)> then) {
    Progress written{Progress::kMoved};
    while (sent < bytes.size() && written.outcome == Progress::kMoved) {
      written = WriteSome(std::string_view(bytes).substr(sent));
      sent += written.bytes;
    }
    if (written.outcome != Progress::kAwaitsWritable) {
      timer_.cancel();
      if (written.outcome != Progress::kMoved) Close();
      return then(socket_.is_open());
    }
    CloseAfter(kPatience);
    socket_.async_wait(
        tcp::socket::wait_write,
        [self = shared_from_this(), bytes = std::move(bytes), sent, then = std::move(then)](
            ErrorCode) mutable { self->Write(std::move(bytes), sent, std::move(then)); });
  }

  void CloseAfter(Clock::duration time) {
    timer_.expires_after(time);
    timer_.async_wait([self = shared_from_this()](ErrorCode cancelled) {
      if (!cancelled) self->Close();
    });
  }

  tcp::socket socket_;
  asio::steady_timer timer_;
  Shared& shared_;
  std::string peer_;
  std::optional<TlsSession> tls_;
  size_t arrived_bytes_ = 0;
  std::stop_source stop_;
  std::string input_;
  std::optional<http::request_parser<http::string_body>> parser_;  // While a request arrives.
  bool reading_ = false;
  bool closing_ = false;
};

class Listener final : public HttpServer {
 public:
  Listener(const Address& number, HttpHandler handler, std::optional<TlsIdentity> tls)
      : shared_{.handler = std::move(handler), .tls = std::move(tls)},
        acceptor_(shared_.io,
                  {asio::ip::make_address(number.host), static_cast<uint16_t>(number.port)}),
        pause_(shared_.io) {
    address_ = {number.host, acceptor_.local_endpoint().port()};
    Accept();
    thread_ = std::thread([this] { shared_.io.run(); });
  }

  ~Listener() override {
    std::promise<void> closed;
    asio::post(shared_.io, [&] {
      acceptor_.close();
      while (!shared_.connections.empty()) (*shared_.connections.begin())->Close();
      closed.set_value();
    });
    closed.get_future().wait();
    shared_.threads.reset();
    busy_.reset();
    thread_.join();
  }

  const Address& address() const override { return address_; }

  void Drain(Clock::time_point deadline) override {
    shared_.draining = true;
    while (shared_.unanswered > 0 && Clock::now() < deadline) {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
  }

 private:
  void Accept() {
    acceptor_.async_accept([this](ErrorCode error, tcp::socket socket) {
      if (!acceptor_.is_open()) return;
      if (!error && shared_.connections.size() < kMaxConnections) {
        std::make_shared<Connection>(std::move(socket), shared_)->AwaitRequest();
      }
      // With no file descriptor to spare, accepting fails at once, again and again.
      pause_.expires_after(std::chrono::milliseconds(error ? 50 : 0));
      pause_.async_wait([this](ErrorCode) { Accept(); });
    });
  }

  Shared shared_;
  Address address_;
  tcp::acceptor acceptor_;
  asio::steady_timer pause_;
  asio::executor_work_guard<asio::io_context::executor_type> busy_{shared_.io.get_executor()};
  std::thread thread_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<HttpServer>> HttpServer::Start(const Address& address,
                                                              HttpHandler handler,
                                                              const TlsFiles& tls) try {
  std::optional<TlsIdentity> identity;
  if (tls.enabled()) {
    ASSIGN_OR_RETURN(identity, TlsIdentity::Load(tls));
  }
  ASSIGN_OR_RETURN(const std::vector<Address> numbers, Resolve(address));
  return std::make_unique<Listener>(numbers.front(), std::move(handler), std::move(identity));
} catch (const boost::system::system_error& error) {
  return absl::UnavailableError(absl::StrCat("cannot listen for HTTP on ", address.ToString(), ": ",
                                             error.code().message(),
                                             "; choose a free address with --http"));
}

}  // namespace diorama
