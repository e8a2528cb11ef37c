// Special functions in doubles. NaN is a hole. Orders and degrees are whole.
#pragma once

double real_gamma(double x);
double reciprocal_gamma(double x);
double log_gamma(double x); // of its absolute value
double binomial(double n, double k);

double bessel_j(double order, double x);
double bessel_j_zero(double order, double which); // positive, and counted from 1

double hermite(double degree, double x);
double laguerre(double degree, double parameter, double x);
double gegenbauer(double degree, double parameter, double x);

// Counted from 1, in rising order. Hermite's polynomials have no parameter.
double hermite_root(double degree, double parameter, double which);
double laguerre_root(double degree, double parameter, double which);
double gegenbauer_root(double degree, double parameter, double which);
