#include "platform/bus/curve.h"

#include <pthread.h>

#include <array>
#include <csignal>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>
#include <zmq_addon.hpp>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "common/status.h"
#include "platform/blobs/content_hash.h"
#include "platform/files/files.h"

namespace diorama::bus {
namespace {

constexpr size_t kKeyBytes = 32;
using KeyText = std::array<char, 41>;  // In Z85.

std::string Encode(const std::string& key) {
  KeyText text{};
  if (key.size() != kKeyBytes) return "";
  return zmq_z85_encode(text.data(), reinterpret_cast<const uint8_t*>(key.data()), key.size());
}

std::string SecretKey(const char* role, const std::string& secret) {
  return Encode(absl::HexStringToBytes(ContentHash(absl::StrCat(role, " 1 ", secret)) +
                                       ContentHash(absl::StrCat(role, " 2 ", secret))));
}

std::string PublicKey(const char* role, const std::string& secret) {
  KeyText text{};
  if (zmq_curve_public(text.data(), SecretKey(role, secret).c_str()) != 0) throw zmq::error_t();
  return text.data();
}

// ZeroMQ asks this about each peer (ZAP, RFC 27). A listener's domain is the key that it lets in.
// It ends with the context.
void Authenticate(zmq::socket_t socket) {
  enum Frame { kVersion, kSequence, kDomain, kAddress, kIdentity, kMechanism, kKey, kFrames };
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, nullptr);
  while (true) try {
      std::vector<zmq::message_t> request;
      if (!zmq::recv_multipart(socket, std::back_inserter(request))) continue;
      request.resize(kFrames);
      const bool known = request[kMechanism].to_string() == "CURVE" &&
                         request[kDomain].to_string() == Encode(request[kKey].to_string());
      std::vector<zmq::message_t> reply;
      for (const std::string& frame : std::vector<std::string>{
               "1.0", request[kSequence].to_string(), known ? "200" : "400", "", "", ""}) {
        reply.emplace_back(frame);
      }
      zmq::send_multipart(socket, reply);
    } catch (const zmq::error_t& error) {
      if (error.num() == ETERM) return;
    }
}

}  // namespace

absl::StatusOr<std::string> ReadBusKey(const std::string& path) {
  if (path.empty()) return "";
  // Copied out: g++ 12 sees an overflow in moving a string that it knows is too long to be short.
  const absl::StatusOr<std::string> secret = ReadSecret("--bus-key-file", path);
  if (!secret.ok()) return secret.status();
  if (secret->size() >= kMinBusKeyBytes) return *secret;
  return Invalid("--bus-key-file ", path, " needs ", kMinBusKeyBytes,
                 " characters or more; try `openssl rand -hex 32`");
}

void SecureListener(zmq::context_t& context, zmq::socket_t& socket, const std::string& secret) {
  static std::once_flag once;
  std::call_once(once, [&] {
    zmq::socket_t requests(context, zmq::socket_type::rep);
    requests.set(zmq::sockopt::linger, 0);
    requests.bind("inproc://zeromq.zap.01");
    std::thread(Authenticate, std::move(requests)).detach();
  });
  socket.set(zmq::sockopt::curve_server, true);
  socket.set(zmq::sockopt::curve_secretkey, SecretKey("gateway", secret));
  socket.set(zmq::sockopt::zap_domain, PublicKey("worker", secret));
}

void SecureConnector(zmq::socket_t& socket, const std::string& secret) {
  socket.set(zmq::sockopt::curve_serverkey, PublicKey("gateway", secret));
  socket.set(zmq::sockopt::curve_publickey, PublicKey("worker", secret));
  socket.set(zmq::sockopt::curve_secretkey, SecretKey("worker", secret));
}

}  // namespace diorama::bus
