// Stands in for CmdStan's main program: prints a model's log density, gradient and variables at seeded points as JSON.
// Usage: MODEL DATA POINTS RADIUS SECONDS, where SECONDS is how long to time the gradient at the first usable point.
#include <chrono>
#include <fstream>
#include <iostream>
#include <random>
#include <stan/io/dump.hpp>
#include <stan/io/json/json_data.hpp>
#include <stan/math/rev/functor/gradient.hpp>
#include <stan/model/model_base.hpp>
#include <stan/services/util/create_rng.hpp>

stan::model::model_base& new_model(stan::io::var_context& data, unsigned int seed, std::ostream* messages);

namespace {
double evaluate(const stan::model::model_base& model, const Eigen::VectorXd& x, Eigen::VectorXd& gradient) {
  double value;
  auto density = [&](auto& point) {
    return model.log_prob_propto_jacobian(const_cast<Eigen::Matrix<stan::math::var, -1, 1>&>(point), nullptr);
  };
  stan::math::gradient(density, x, value, gradient);
  return value;
}

void print(const char* name, const Eigen::VectorXd& values) {
  std::cout << '"' << name << "\": [";
  for (int i = 0; i < values.size(); i++) {
    std::cout << (i ? ", " : "");
    if (std::isfinite(values[i])) {
      std::cout << values[i];
    } else {
      std::cout << (std::isnan(values[i]) ? "NaN" : values[i] > 0 ? "Infinity" : "-Infinity");
    }
  }
  std::cout << "]";
}

double microseconds(const stan::model::model_base& model, const Eigen::VectorXd& x, double seconds) {
  using clock = std::chrono::steady_clock;
  Eigen::VectorXd gradient;
  double best = INFINITY;
  long count = 1;
  for (auto began = clock::now(); std::chrono::duration<double>(clock::now() - began).count() < seconds;) {
    auto start = clock::now();
    for (long i = 0; i < count; i++) evaluate(model, x, gradient);
    double spent = std::chrono::duration<double>(clock::now() - start).count();
    best = std::min(best, 1e6 * spent / count);
    if (spent < 0.01) count *= 2;
  }
  return best;
}
}  // namespace

int main(int, char** arguments) {
  std::string path = arguments[1];
  std::ifstream file(path);
  std::unique_ptr<stan::io::var_context> data;
  if (path.substr(path.size() - 5) == ".json") {
    data = std::make_unique<stan::json::json_data>(file);
  } else {
    data = std::make_unique<stan::io::dump>(file);
  }
  auto& model = new_model(*data, 1, nullptr);
  std::mt19937_64 bits(1);
  std::uniform_real_distribution<double> uniform(-std::stod(arguments[3]), std::stod(arguments[3]));
  auto random = stan::services::util::create_rng(1, 1);
  std::vector<std::string> names;
  model.constrained_param_names(names, true, true);
  std::cout.precision(17);
  std::cout << "{\"names\": [";
  for (size_t i = 0; i < names.size(); i++) std::cout << (i ? ", \"" : "\"") << names[i] << '"';
  std::cout << "],\n\"points\": [";
  Eigen::VectorXd x(model.num_params_r()), gradient, values, first;
  int found = 0;
  for (int attempt = 0; attempt < 100 && found < std::stoi(arguments[2]); attempt++) {
    for (auto& coordinate : x) coordinate = uniform(bits);
    double value;
    try {
      value = evaluate(model, x, gradient);
      if (!std::isfinite(value) || !gradient.allFinite()) continue;
    } catch (const std::exception& e) {
      std::cerr << e.what() << "\n";
      continue;
    }
    try {
      model.write_array(random, x, values, true, true, nullptr);
    } catch (const std::exception& e) {
      std::cerr << e.what() << "\n";
    }
    if (found == 0) first = x;
    std::cout << (found++ ? ",\n" : "\n") << "{\"log_density\": " << value << ",\n";
    print("x", x), std::cout << ",\n", print("gradient", gradient), std::cout << ",\n", print("values", values);
    std::cout << "}";
  }
  std::cout << "]";
  if (found > 0 && std::stod(arguments[4]) > 0) {
    std::cout << ",\n\"microseconds\": " << microseconds(model, first, std::stod(arguments[4]));
  }
  std::cout << "}\n";
}
