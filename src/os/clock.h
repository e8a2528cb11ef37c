// Telling the time, and waiting.
#pragma once

// Seconds since some fixed moment. It never runs backwards.
double clock_seconds(void);

// A signal may cut it short.
void clock_sleep(double seconds);
