// The bus's transport, and the only place that knows ZeroMQ.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "google/protobuf/message_lite.h"
#include "platform/rpc/call.h"

namespace zmq {
class socket_t;
}  // namespace zmq

namespace diorama::bus {

// A peer that sends a larger frame is disconnected. The margin is for what surrounds a message.
inline constexpr size_t kMaxFrameBytes = kMaxMessageBytes + (size_t{64} << 10);

// Ends another thread's Socket::Wait. Thread-safe.
class Waker {
 public:
  Waker();
  ~Waker();
  Waker(const Waker&) = delete;
  Waker& operator=(const Waker&) = delete;

  void Wake() const;

 private:
  friend class Socket;
  int descriptor_;
};

// Sends and receives protobuf messages, and never blocks. For one thread at a time.
class Socket {
 public:
  // An endpoint is tcp://NUMBER:PORT, or inproc://NAME within a process. With a `key`, all is
  // encrypted, and only peers with the same one are heard.
  static absl::StatusOr<std::unique_ptr<Socket>> Listen(const std::string& endpoint,
                                                        const std::string& key);
  // It keeps trying in the background, and holds what is sent until it has connected.
  static absl::StatusOr<std::unique_ptr<Socket>> Connect(const std::string& endpoint,
                                                         const std::string& key);

  // Returns when a socket has a message, `waker` was woken, or at `until`.
  static void Wait(const std::vector<Socket*>& sockets, const Waker& waker,
                   Clock::time_point until);

  ~Socket();

  // Where it listens, with the port that it got.
  std::string endpoint() const;

  // A listening socket names the `peer`. False if that has gone or has stopped reading.
  bool Send(const google::protobuf::MessageLite& message, const std::string& peer = "");

  struct Arrival {
    std::string peer;  // On a listening socket. Each connection has a new one.
    bool understood;   // Otherwise it was garbage, and `message` means nothing.
  };
  // Nothing if no message is waiting.
  std::optional<Arrival> Receive(google::protobuf::MessageLite& message);

  // When it is destroyed, what is still unsent gets a moment to leave.
  void FlushOnClose();

 private:
  explicit Socket(bool listens);

  bool listens_;
  std::unique_ptr<zmq::socket_t> socket_;
};

}  // namespace diorama::bus
