// The front door's one table: each method with its scope, its gRPC name and its HTTP route.
//
//   Routes::Api api = routes.Serve("Stories", Scope::kPlay);
//   api.Forward<v1::ActRequest, v1::Turn>("Act", "POST /v1/stories/{session}/turns");
//   api.For(Scope::kGenerate).Add("MakeWorld", "POST /v1/worlds", maker, &WorldMaker::Make);
//
// Over HTTP a request is the JSON body, if any, with the fields that the path's {names} and the
// query give, and `idempotency_key` from its header. A stream is server-sent events. A method
// whose route is "" has gRPC alone.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "google/protobuf/message.h"
#include "platform/http/http.h"
#include "platform/rpc/binding.h"

namespace diorama::gateway {

class Backend;

// One HTTP request on its way through a route.
struct Exchange {
  // Replaces `message` with what the body, path and query say.
  absl::Status Read(google::protobuf::Message& message) const;

  const HttpRequest& request;
  const HttpStream& stream;
  std::map<std::string, std::string> path;  // What each {name} stands for.
  Call call;
};

// It is filled at the start, and is thread-safe from then on.
class Routes {
 public:
  using Answer = std::function<absl::StatusOr<HttpResponse>(const Exchange&)>;
  // Nothing for a path that is not one of its own.
  using Pages = std::function<std::optional<HttpResponse>(const HttpRequest&)>;

  // Adds methods to one service of the .proto files.
  class Api {
   public:
    // The same service, for methods of another scope.
    Api For(Scope scope) const { return {routes_, service_, scope}; }

    // A method that a worker answers: the one of the same name, of `worker` or else of this
    // service.
    // An empty `idempotency_key` gets a random one, so that a task given twice acts once.
    template <typename Request, typename Reply>
    void Forward(const char* name, const std::string& route, const std::string& worker = "") {
      Add(Forwarding(name, worker, Request::default_instance()), route, Request::default_instance(),
          Reply::default_instance());
    }

    // A method that `handler` answers here, in any form that a Binding takes.
    template <typename Handler, typename Request, typename Reply, typename... Rest>
    void Add(const char* name, const std::string& route, const auto& handler,
             absl::StatusOr<Reply> (Handler::*method)(const Request&, Rest...) const) {
      Add(Binding<Handler>(name, method).To(handler), route, Request::default_instance(),
          Reply::default_instance());
    }
    template <typename Handler, typename Request, typename Reply>
    void Add(const char* name, const std::string& route, const auto& handler,
             absl::Status (Handler::*method)(const Request&, const Call&, const Sink<Reply>&)
                 const) {
      Add(Binding<Handler>(name, method).To(handler), route, Request::default_instance(),
          Reply::default_instance());
    }

    // A method that a function of the backend answers here.
    template <typename Request, typename Reply>
    void Add(const char* name, const std::string& route, auto answer) {
      AddEncoded<Request, Reply>(
          name, route,
          [&backend = routes_.backend_, answer](const Request& request,
                                                const Call& call) -> absl::StatusOr<std::string> {
            ASSIGN_OR_RETURN(const Reply reply, answer(backend, request, call));
            return reply.SerializeAsString();
          });
    }

    // A method that `answer(request, call)` answers here, with the reply already encoded.
    template <typename Request, typename Reply>
    void AddEncoded(const char* name, const std::string& route, const auto& answer) {
      const auto run = [answer](std::string_view bytes, const Call& call,
                                const Method::Send& send) -> absl::Status {
        ASSIGN_OR_RETURN(const auto request,
                         Decode<Request>(bytes, absl::StatusCode::kInvalidArgument));
        ASSIGN_OR_RETURN(std::string reply, answer(request, call));
        send(std::move(reply));
        return absl::OkStatus();
      };
      Add({.name = name, .run = run}, route, Request::default_instance(),
          Reply::default_instance());
    }

    // A route that makes its own response, such as a file. Metrics count it as the method `name`.
    void AddHttp(const char* name, const std::string& route, Answer answer);

   private:
    friend class Routes;
    Api(Routes& routes, std::string service, Scope scope)
        : routes_(routes), service_(std::move(service)), scope_(scope) {}

    Method Forwarding(const char* name, const std::string& worker,
                      const google::protobuf::Message& request) const;
    void Add(Method method, const std::string& route, const google::protobuf::Message& request,
             const google::protobuf::Message& reply);

    Routes& routes_;
    std::string service_;
    Scope scope_;
  };

  explicit Routes(Backend& backend) : backend_(backend) {}

  Api Serve(std::string service, Scope scope) { return {*this, std::move(service), scope}; }

  // Asked, for anyone, about each GET or HEAD that no route has.
  void ServePages(Pages pages) { pages_ = std::move(pages); }

  // For the gRPC server. INTERNAL if a method is not as its .proto declares it.
  absl::StatusOr<std::vector<Service>> Services() const;

  // For the HTTP server.
  HttpResponse AnswerHttp(const Gate& gate, const HttpRequest& request,
                          const HttpStream& stream) const;

 private:
  struct Route {
    std::string verb;
    std::string pattern;
    std::string service;
    std::string method;
    Scope scope;
    Answer answer;
  };

  static HttpResponse Follow(const Route& route, const Gate& gate, Exchange exchange);

  Backend& backend_;
  std::map<std::string, Service> services_;
  std::vector<Route> routes_;
  Pages pages_;
  absl::Status mistake_;
};

}  // namespace diorama::gateway
