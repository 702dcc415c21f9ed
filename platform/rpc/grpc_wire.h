// What the gRPC server and channel share. Only they include this.
#pragma once

#include <grpc/support/log.h>
#include <grpcpp/support/byte_buffer.h>

#include <chrono>
#include <cstdlib>
#include <string>
#include <string_view>

#include "absl/synchronization/mutex.h"
#include "platform/rpc/call.h"

namespace diorama {

// The trailer that gRPC's own retry policies obey.
inline constexpr char kRetryTrailer[] = "grpc-retry-pushback-ms";

// Both sides ping a silent peer this often, and give up on it after as long again.
inline constexpr int kKeepaliveMs = 10'000;

inline grpc::ByteBuffer ToBuffer(std::string_view bytes) {
  const grpc::Slice slice(bytes.data(), bytes.size());
  return {&slice, 1};
}

inline std::string FromBuffer(const grpc::ByteBuffer& buffer) {
  grpc::Slice slice;
  if (!buffer.DumpToSingleSlice(&slice).ok()) return {};
  return {reinterpret_cast<const char*>(slice.begin()), slice.size()};
}

inline std::chrono::system_clock::time_point ToWallTime(Clock::time_point time) {
  return std::chrono::system_clock::now() + (time - Clock::now());
}

// Call it before a server or channel is made.
inline void ConfigureGrpc() {
  // Every failure that matters reaches us as a status, in plainer words.
  if (std::getenv("GRPC_VERBOSITY") == nullptr) gpr_set_log_function([](gpr_log_func_args*) {});
  // Debian's Abseil searches for lock cycles at each of gRPC's locks, which is meant for debugging.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
}

}  // namespace diorama
