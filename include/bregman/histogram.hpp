// Part of bregman.hpp: histograms with empty bins.
