#include "tests/services/expander/mock_web_server.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstdlib>
#include <utility>

#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"

namespace diorama::expander {

MockWebServer::MockWebServer(Answer answer)
    : answer_(std::move(answer)), listener_(socket(AF_INET, SOCK_STREAM, 0)) {
  // Or libcurl would send our requests to a developer's proxy.
  setenv("no_proxy", "127.0.0.1", /*overwrite=*/1);
  sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof(address);
  auto* any = reinterpret_cast<sockaddr*>(&address);
  EXPECT_TRUE(bind(listener_, any, size) == 0 && listen(listener_, SOMAXCONN) == 0 &&
              getsockname(listener_, any, &size) == 0);
  url_ = absl::StrCat("http://127.0.0.1:", ntohs(address.sin_port));
  thread_ = std::thread(&MockWebServer::Serve, this);
}

MockWebServer::~MockWebServer() {
  shutdown(listener_, SHUT_RDWR);
  thread_.join();
  close(listener_);
}

void MockWebServer::Serve() {
  for (int client = 0; (client = accept(listener_, nullptr, nullptr)) >= 0; close(client)) {
    std::string request;
    for (char c = 0; !request.ends_with("\r\n\r\n") && read(client, &c, 1) == 1;) request += c;
    {
      const std::lock_guard lock(mutex_);
      requests_.push_back(request);
    }
    const std::string reply = answer_(request);
    send(client, reply.data(), reply.size(), MSG_NOSIGNAL);
  }
}

std::vector<std::string> MockWebServer::requests() const {
  const std::lock_guard lock(mutex_);
  return requests_;
}

std::string MockWebServer::Reply(int status, const std::string& body, const std::string& headers) {
  return absl::StrCat("HTTP/1.1 ", status,
                      " \r\nConnection: close\r\nContent-Length: ", body.size(), "\r\n", headers,
                      "\r\n", body);
}

}  // namespace diorama::expander
