#include "tests/support/cluster/loopback.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <stdexcept>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace diorama {
namespace {

constexpr int kFirstPort = 20'000;
constexpr int kLastPort = 32'000;
constexpr int kBlock = 101;
constexpr timeval kReceiveTimeout = {.tv_sec = 60};

template <typename Action>
bool AtLoopback(int socket, int port, Action action) {
  const sockaddr_in address = {.sin_family = AF_INET,
                               .sin_port = htons(static_cast<uint16_t>(port)),
                               .sin_addr = {htonl(INADDR_LOOPBACK)}};
  return action(socket, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
}

// As to a server, which connections that have lately ended do not keep from a port.
bool IsFree(int port) {
  const int probe = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  const int yes = 1;
  setsockopt(probe, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  const bool is_free = AtLoopback(probe, port, bind);
  close(probe);
  return is_free;
}

}  // namespace

int ReservePorts() {
  for (int first = kFirstPort; first < kLastPort; first += kBlock) {
    // The port before each block is its lock: it stays bound until this process ends. It is taken
    // first, so that no probe stands in the way of the block's owner.
    const int lock = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    int port = first + 1;
    if (AtLoopback(lock, first, bind)) {
      while (port < first + kBlock && IsFree(port)) ++port;
    }
    if (port == first + kBlock) return first + 1;
    close(lock);
  }
  throw std::runtime_error("no ports are free");
}

int PortOf(const std::string& address) { return std::stoi(address.substr(address.rfind(':') + 1)); }

TcpConnection::TcpConnection(int port) : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &kReceiveTimeout, sizeof kReceiveTimeout);
  AtLoopback(socket_, port, connect);
}

TcpConnection::~TcpConnection() { close(socket_); }

bool TcpConnection::Send(std::string_view bytes) const {
  return send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes);
}

std::string TcpConnection::Receive(std::string_view mark) const {
  std::string bytes;
  std::array<char, 65536> chunk;
  while (mark.empty() || !bytes.ends_with(mark)) {
    const ssize_t count = recv(socket_, chunk.data(), mark.empty() ? chunk.size() : 1, 0);
    if (count <= 0) break;
    bytes.append(chunk.data(), count);
  }
  return bytes;
}

HttpReply Http(int port, const std::string& request, const std::string& body,
               const std::string& headers) {
  const TcpConnection connection(port);
  connection.Send(absl::StrCat(request, " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n",
                               headers, "Content-Length: ", body.size(), "\r\n\r\n", body));
  const std::string reply = connection.Receive();
  const size_t gap = reply.find("\r\n\r\n");
  if (gap == std::string::npos) return {};
  return {std::stoi(reply.substr(reply.find(' '), 4)), reply.substr(0, gap), reply.substr(gap + 4)};
}

double Metric(int port, const std::string& prefix) {
  double sum = 0;
  for (const absl::string_view line : absl::StrSplit(Http(port, "GET /metrics").body, '\n')) {
    if (absl::StartsWith(line, prefix)) sum += std::stod(std::string(line.substr(line.rfind(' '))));
  }
  return sum;
}

}  // namespace diorama
