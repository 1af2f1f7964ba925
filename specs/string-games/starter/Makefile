game: main.c
	$(CC) -Wall -o game main.c
