// TLS for the HTTP server, on sockets that do not block.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "platform/rpc/address.h"
#include "platform/rpc/call.h"

struct ssl_ctx_st;
struct ssl_st;

namespace diorama {

// The server's side of one connection. The handshake happens as it is read.
class TlsSession {
 public:
  // How many bytes were moved, and if none, why.
  struct Progress {
    enum Outcome { kMoved, kAwaitsReadable, kAwaitsWritable, kClosed };
    Outcome outcome;
    size_t bytes = 0;
  };

  TlsSession(ssl_ctx_st& context, int socket);

  // `into` must hold a whole record, 16 KiB, so that nothing stays behind once the socket is empty.
  Progress Read(std::span<char> into);
  Progress Write(std::span<const char> bytes);
  // Tells the client that nothing was cut off.
  void Finish();

 private:
  Progress ProgressOf(int result, size_t bytes) const;

  std::unique_ptr<ssl_st, void (*)(ssl_st*)> session_;
};

// A certificate and its key, read again when their files change. For one thread.
class TlsIdentity {
 public:
  // INVALID_ARGUMENT names the flag whose file is wrong.
  static absl::StatusOr<TlsIdentity> Load(TlsFiles files);

  TlsSession Accept(int socket);

 private:
  absl::Status Refresh();

  TlsFiles files_;
  std::string hash_;
  Clock::time_point next_refresh_;
  std::shared_ptr<ssl_ctx_st> context_;
};

}  // namespace diorama
