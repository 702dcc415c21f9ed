#pragma once

#include <functional>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace diorama::expander {

// Stands in for a server on the internet: on loopback, one request a connection.
class MockWebServer {
 public:
  // From a request's head to the bytes to send.
  using Answer = std::function<std::string(const std::string& request)>;

  explicit MockWebServer(Answer answer);
  ~MockWebServer();

  const std::string& url() const { return url_; }
  std::vector<std::string> requests() const;

  // `headers` each end in CRLF.
  static std::string Reply(int status, const std::string& body, const std::string& headers = "");

 private:
  void Serve();

  Answer answer_;
  int listener_;
  std::string url_;
  mutable std::mutex mutex_;
  std::vector<std::string> requests_;
  std::thread thread_;
};

}  // namespace diorama::expander
