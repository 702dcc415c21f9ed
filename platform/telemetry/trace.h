#pragma once

#include <string>
#include <string_view>

namespace diorama {

// What ties together all that is done for one request, in every process. Empty outside of one.
struct Trace {
  // This process's part of the trace that a peer sent. Either text is made anew if it is missing or
  // malformed; a new request id is the id of the trace.
  static Trace Continue(std::string_view request_id, std::string_view traceparent);

  std::string request_id;
  std::string traceparent;  // As W3C Trace Context has it, with our own span as the parent.
};

// While it lives, what this thread logs carries `trace`, which must outlive it.
class TraceScope {
 public:
  explicit TraceScope(const Trace& trace);
  ~TraceScope();
  TraceScope(const TraceScope&) = delete;
  TraceScope& operator=(const TraceScope&) = delete;

  // Null if this thread is in none.
  static const Trace* Current();

 private:
  const Trace* outer_;
};

}  // namespace diorama
