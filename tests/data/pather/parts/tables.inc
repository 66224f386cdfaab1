(define "steep"
	{SlopeDown 0 0 0 0 0  0.5 %limit -1 -1 -1  -1 -1 -1 -1 -1}
)
