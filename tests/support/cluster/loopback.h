// Plain TCP and HTTP to the servers that a test has started on 127.0.0.1.
#pragma once

#include <string>
#include <string_view>

namespace diorama {

// A port that is free and stays reserved for this process, as do the 99 above it. It lies below
// the range of outgoing connections, so a server that is restarted gets it back.
int ReservePorts();

// The port of "127.0.0.1:7400".
int PortOf(const std::string& address);

class TcpConnection {
 public:
  explicit TcpConnection(int port);
  ~TcpConnection();
  TcpConnection(const TcpConnection&) = delete;
  TcpConnection& operator=(const TcpConnection&) = delete;

  // False if the server is not there or has closed.
  bool Send(std::string_view bytes) const;
  // Everything up to and including `mark`, or, with none, until the server closes.
  std::string Receive(std::string_view mark = {}) const;

 private:
  int socket_;
};

struct HttpReply {
  int status = 0;  // 0 if there was no answer.
  std::string head;
  std::string body;
};

// `request` is "GET /path". Each of `headers` ends with CR LF.
HttpReply Http(int port, const std::string& request, const std::string& body = "",
               const std::string& headers = "");

// The sum of the series of /metrics that start with `prefix`.
double Metric(int port, const std::string& prefix);

}  // namespace diorama
