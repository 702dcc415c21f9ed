#include "platform/bus/socket.h"

#include <sys/eventfd.h>
#include <unistd.h>

#include <algorithm>
#include <zmq.hpp>

#include "absl/strings/str_cat.h"
#include "google/protobuf/message_lite.h"
#include "platform/bus/curve.h"

namespace diorama::bus {
namespace {

// Starts every frame. A release that changes the meaning of the messages changes the number.
constexpr std::string_view kProtocol = "DIO1";
constexpr int kFlushMs = 500;
// Unsent messages to one peer. Far more than its slots, so only one that has stopped meets it.
constexpr int kMaxUnsent = 10'000;
// Unread messages from one peer. This times kMaxFrameBytes is what a flood can hold in memory.
constexpr int kMaxUnread = 32;

// One for the process, as inproc:// needs. Its end at exit is what lets last messages leave.
zmq::context_t& Context() {
  static zmq::context_t context(/*io_threads=*/1, /*max_sockets=*/4096);
  return context;
}

// ZeroMQ gives up a call when the process is stopped and continued.
template <typename Action>
auto DespiteSignals(const Action& action) {
  while (true) {
    try {
      return action();
    } catch (const zmq::error_t& error) {
      if (error.num() != EINTR) throw;
    }
  }
}

}  // namespace

Waker::Waker() : descriptor_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {}
Waker::~Waker() { close(descriptor_); }
void Waker::Wake() const { eventfd_write(descriptor_, 1); }

Socket::Socket(bool listens)
    : listens_(listens),
      socket_(std::make_unique<zmq::socket_t>(
          Context(), listens ? zmq::socket_type::router : zmq::socket_type::dealer)) {
  socket_->set(zmq::sockopt::linger, 0);
  socket_->set(zmq::sockopt::maxmsgsize, static_cast<int64_t>(kMaxFrameBytes));
  socket_->set(zmq::sockopt::sndhwm, kMaxUnsent);
  socket_->set(zmq::sockopt::rcvhwm, kMaxUnread);
  if (listens) socket_->set(zmq::sockopt::router_mandatory, true);
}

Socket::~Socket() = default;

absl::StatusOr<std::unique_ptr<Socket>> Socket::Listen(const std::string& endpoint,
                                                       const std::string& key) try {
  std::unique_ptr<Socket> socket(new Socket(/*listens=*/true));
  socket->socket_->set(zmq::sockopt::ipv6, endpoint.starts_with("tcp://["));
  if (!key.empty()) SecureListener(Context(), *socket->socket_, key);
  socket->socket_->bind(endpoint);
  return socket;
} catch (const zmq::error_t& error) {
  return absl::UnavailableError(absl::StrCat("cannot listen for workers on ", endpoint, ": ",
                                             error.what(), "; choose a free address with --bus"));
}

absl::StatusOr<std::unique_ptr<Socket>> Socket::Connect(const std::string& endpoint,
                                                        const std::string& key) try {
  std::unique_ptr<Socket> socket(new Socket(/*listens=*/false));
  socket->socket_->set(zmq::sockopt::ipv6, endpoint.starts_with("tcp://["));
  if (!key.empty()) SecureConnector(*socket->socket_, key);
  socket->socket_->connect(endpoint);
  return socket;
} catch (const zmq::error_t& error) {
  return absl::UnavailableError(absl::StrCat("cannot connect to ", endpoint, ": ", error.what()));
}

void Socket::Wait(const std::vector<Socket*>& sockets, const Waker& waker,
                  Clock::time_point until) {
  std::vector<zmq::pollitem_t> items = {{nullptr, waker.descriptor_, ZMQ_POLLIN, 0}};
  for (const Socket* socket : sockets)
    items.push_back({socket->socket_->handle(), 0, ZMQ_POLLIN, 0});
  DespiteSignals([&] {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(until - Clock::now());
    return zmq::poll(items, std::max(left, std::chrono::milliseconds(0)));
  });
  if (eventfd_t count = 0; items[0].revents != 0) eventfd_read(waker.descriptor_, &count);
}

std::string Socket::endpoint() const { return socket_->get(zmq::sockopt::last_endpoint); }

bool Socket::Send(const google::protobuf::MessageLite& message, const std::string& peer) try {
  zmq::message_t frame(kProtocol.size() + message.ByteSizeLong());
  message.SerializeWithCachedSizesToArray(std::ranges::copy(kProtocol, frame.data<uint8_t>()).out);
  const auto send_name = [&] {
    return socket_->send(zmq::buffer(peer), zmq::send_flags::sndmore | zmq::send_flags::dontwait);
  };
  if (listens_ && !DespiteSignals(send_name)) return false;
  return DespiteSignals([&] { return socket_->send(frame, zmq::send_flags::dontwait); })
      .has_value();
} catch (const zmq::error_t&) {
  return false;
}

std::optional<Socket::Arrival> Socket::Receive(google::protobuf::MessageLite& message) {
  zmq::message_t frame;
  const auto next = [&] {
    return DespiteSignals([&] { return socket_->recv(frame, zmq::recv_flags::dontwait); });
  };
  if (!next()) return std::nullopt;
  Arrival arrival{};
  if (listens_) {
    arrival.peer = frame.to_string();
    if (!frame.more() || !next()) return arrival;
  }
  const std::string_view bytes = frame.to_string_view();
  arrival.understood = !frame.more() && bytes.starts_with(kProtocol) &&
                       message.ParseFromArray(bytes.data() + kProtocol.size(),
                                              static_cast<int>(bytes.size() - kProtocol.size()));
  while (frame.more() && next()) {
  }
  return arrival;
}

void Socket::FlushOnClose() { socket_->set(zmq::sockopt::linger, kFlushMs); }

}  // namespace diorama::bus
