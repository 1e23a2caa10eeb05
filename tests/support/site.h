// A web site that a test serves itself, on loopback.

#ifndef PANECHECK_TESTS_SUPPORT_SITE_H_
#define PANECHECK_TESTS_SUPPORT_SITE_H_

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace panecheck::test {

class Site {
 public:
  struct Request {
    std::string target;  // The path and the query.
    std::string cookie;
    std::string body;
  };
  struct Reply {
    std::string body;
    int status = 200;
    std::map<std::string, std::string> headers = {};
    // It is cut short when the site ends.
    std::chrono::milliseconds delay{0};
  };
  using Handler = std::function<Reply(const Request&)>;

  Site();
  ~Site();

  // The content type goes by the path's ending, and is HTML by default. All return the URL.
  std::string Serve(const std::string& path, Handler handler);
  std::string Serve(const std::string& path, const Reply& reply);
  // A page with this body, and no margin.
  std::string Page(const std::string& path, const std::string& body);
  // A page with endless animations, a moving image, a web font, lazy images, late content and a
  // poll. Each of its parts comes after a random time.
  std::string LivelyPage(const std::string& path);

  std::string url(const std::string& path = "") const;
  std::vector<Request> RequestsFor(const std::string& path) const;

 private:
  struct Inside;
  std::unique_ptr<Inside> inside_;
};

// A picture of one colour, such as "red".
std::string Swatch(const std::string& colour);

// A URL at which nobody listens, for as long as this object lives.
class ClosedPort {
 public:
  ClosedPort();
  ~ClosedPort();
  const std::string& url() const { return url_; }

 private:
  int socket_;
  std::string url_;
};

}  // namespace panecheck::test

#endif  // PANECHECK_TESTS_SUPPORT_SITE_H_
