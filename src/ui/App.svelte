<h1>Pocket Eval</h1>
