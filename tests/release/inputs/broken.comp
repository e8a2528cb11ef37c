void main() { nothing = 1; }
